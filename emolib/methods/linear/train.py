"""Fitting for each strength of regularisation, and keeping the best on validation rows."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize_scalar

from emolib.corpus import Corpus, Fold, Tasks
from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.methods.linear.model import LinearModel, one_against_rest
from emolib.methods.linear.params import Params
from emolib.text.tokens import Tokens
from emolib.training.job import Job, Outcome
from emolib.training.scorer import Texts
from emolib.training.solvers import linear_weights

TEACHER_C = 2.0


def train(job: Job[Params]) -> Iterator[Outcome]:
    validation = job.texts(job.fold.validation)
    candidates = fit(job.corpus, job.tokens, job.fold, job.params.tfidf, job.params.c)
    model = max(candidates, key=lambda candidate: job.validate(candidate.score(validation)))
    if folder := job.model_folder("linear"):
        model.write(folder)
    yield Outcome("linear", model.score(job.texts(job.fold.held_out)))


def teach(corpus: Corpus, tokens: Tokens, fold: Fold) -> np.ndarray:
    """This is the teacher of the enhancer `distilled`."""
    teacher = next(fit(corpus, tokens, fold, TfidfParams(), (TEACHER_C,)))
    return teacher.score(Texts(corpus.rows.iloc[fold.test], tokens.take(fold.test)))


def fit(
    corpus: Corpus, tokens: Tokens, fold: Fold, params: TfidfParams, cs: tuple[float, ...]
) -> Iterator[LinearModel]:
    """Fit one model for each C, calibrated on the validation rows."""
    tasks = corpus.tasks
    targets = corpus.targets
    tfidf = Tfidf.fit(tokens.take(fold.train), params)
    features = tfidf.transform(tokens.take(fold.train)).astype(np.float64)
    validation = tfidf.transform(tokens.take(fold.validation))
    for c in cs:
        weight, bias = linear_weights(features, tasks, targets[fold.train], c)
        sharpness = _sharpness(tasks, validation @ weight + bias, targets[fold.validation])
        yield LinearModel(tasks, tfidf, weight, bias, sharpness)


def _sharpness(tasks: Tasks, logits: np.ndarray, targets: np.ndarray) -> float:
    """Find the inverse temperature with the least cross-entropy."""
    if tasks.labels is None or tasks.labels.kind == "multi":
        return 1.0
    span = tasks.columns(tasks.labels)

    def loss(sharpness: float) -> float:
        return -(targets[:, span] * np.log(one_against_rest(tasks, logits, sharpness)[:, span] + 1e-9)).sum()

    return float(minimize_scalar(loss, bounds=(0.25, 4), options={"xatol": 0.01}).x)
