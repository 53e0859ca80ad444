"""Fitting for each strength of regularisation, and keeping the best on validation rows."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize_scalar

from emolib.corpus import Corpus, Fold, Tasks
from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.methods.linear.model import LinearModel, one_against_rest
from emolib.methods.linear.params import Params
from emolib.text.tokens import Tokens
from emolib.training.class_weights import row_weights
from emolib.training.job import Job, Outcome
from emolib.training.scorer import Texts
from emolib.training.solvers import linear_weights

TEACHER_C = 2.0
ENOUGH_FOR_C = 500
"""Strengths differ so little that fewer rows cannot tell them apart. The middle one is then taken."""


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    fold = job.fold
    tasks = job.corpus.tasks
    metric = job.metric if params.weigh_classes else None
    tfidf = Tfidf.fit(job.tokens.take(fold.train), params.tfidf)
    features = tfidf.transform(job.tokens.take(fold.train)).astype(np.float64)
    held_out = tfidf.transform(job.tokens.take(fold.held_out))
    gold = job.corpus.targets[fold.train]
    answers = job.corpus.targets[fold.validation]

    def solve(places: np.ndarray | slice, c: float) -> tuple[np.ndarray, ...]:
        return linear_weights(features[places], tasks, gold[places], c, row_weights(tasks, gold[places], metric))

    def candidate(c: float) -> tuple[LinearModel, np.ndarray]:
        weight, bias = solve(slice(None), c)
        logits = held_out @ weight + bias
        if fold.nested:
            for fitted, scored in job.inner_folds():
                inner_weight, inner_bias = solve(fitted, c)
                logits[scored] = features[scored] @ inner_weight + inner_bias
        sharpness = _sharpness(tasks, logits[: len(answers)], answers, row_weights(tasks, answers, metric))
        return LinearModel(tasks, tfidf, weight, bias, sharpness), one_against_rest(tasks, logits, sharpness)

    strengths = params.c
    if job.corpus.meta.refit and len(answers) < ENOUGH_FOR_C:
        strengths = (sorted(strengths)[len(strengths) // 2],)
    model, scores = max(map(candidate, strengths), key=lambda found: job.validate(found[1][: len(answers)]))
    if folder := job.model_folder("linear"):
        model.write(folder)
    yield Outcome("linear", scores)


def teach(corpus: Corpus, tokens: Tokens, fold: Fold, metric: str | None = None) -> np.ndarray:
    """This is the teacher of the enhancer `distilled`. With `metric`, it weighs the classes to suit that."""
    teacher = fit(corpus, tokens, fold, metric)
    return teacher.score(Texts(corpus.rows.iloc[fold.test], tokens.take(fold.test)))


def fit(corpus: Corpus, tokens: Tokens, fold: Fold, metric: str | None = None) -> LinearModel:
    """Fit one model with the usual settings, calibrated on the validation rows."""
    tasks = corpus.tasks
    gold = corpus.targets[fold.train]
    answers = corpus.targets[fold.validation]
    tfidf = Tfidf.fit(tokens.take(fold.train), TfidfParams())
    features = tfidf.transform(tokens.take(fold.train)).astype(np.float64)
    weight, bias = linear_weights(features, tasks, gold, TEACHER_C, row_weights(tasks, gold, metric))
    logits = tfidf.transform(tokens.take(fold.validation)) @ weight + bias
    sharpness = _sharpness(tasks, logits, answers, row_weights(tasks, answers, metric))
    return LinearModel(tasks, tfidf, weight, bias, sharpness)


def _sharpness(tasks: Tasks, logits: np.ndarray, targets: np.ndarray, weights: np.ndarray | None) -> float:
    """Find the inverse temperature with the least cross-entropy."""
    if tasks.labels is None or tasks.labels.kind == "multi":
        return 1.0
    span = tasks.columns(tasks.labels)
    shares = targets[:, span] if weights is None else targets[:, span] * weights[:, None]

    def loss(sharpness: float) -> float:
        return -(shares * np.log(one_against_rest(tasks, logits, sharpness)[:, span] + 1e-9)).sum()

    return float(minimize_scalar(loss, bounds=(0.25, 4), options={"xatol": 0.01}).x)
