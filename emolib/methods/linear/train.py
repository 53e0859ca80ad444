"""One logistic regression for each label and one ridge regression for each score."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import logit
from sklearn.linear_model import LogisticRegression, Ridge

from emolib.corpus import Corpus, Fold, Tasks
from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.methods.linear.model import LinearModel, link
from emolib.methods.linear.params import Params
from emolib.text.tokens import Tokens
from emolib.training.job import Job, Outcome, Texts

TEACHER_C = 2.0


def train(job: Job[Params]) -> Iterator[Outcome]:
    validation = _texts(job.corpus, job.tokens, job.fold.validation)
    candidates = fit(job.corpus, job.tokens, job.fold, job.params.tfidf, job.params.c)
    model = max(candidates, key=lambda candidate: job.validate(candidate.score(validation)))
    if folder := job.model_folder("linear"):
        model.write(folder)
    yield Outcome("linear", model.score(_texts(job.corpus, job.tokens, job.fold.held_out)))


def teach(corpus: Corpus, tokens: Tokens, fold: Fold) -> np.ndarray:
    """The teacher of the enhancer `distilled`."""
    return next(fit(corpus, tokens, fold, TfidfParams(), (TEACHER_C,))).score(_texts(corpus, tokens, fold.test))


def fit(
    corpus: Corpus, tokens: Tokens, fold: Fold, params: TfidfParams, cs: tuple[float, ...]
) -> Iterator[LinearModel]:
    """One model for each C, calibrated on the validation rows."""
    tasks, gold = corpus.tasks, corpus.targets
    tfidf = Tfidf.fit(tokens.take(fold.train), params)
    features = tfidf.transform(tokens.take(fold.train)).astype(np.float64)
    held = tfidf.transform(tokens.take(fold.validation))
    kinds = [task.kind for task in tasks for _ in task.targets]
    for c in cs:
        solved = [_solve(features, gold[fold.train, i], kind, c) for i, kind in enumerate(kinds)]
        weight = np.column_stack([weight for weight, _ in solved]).astype(np.float32)
        bias = np.array([bias for _, bias in solved], np.float32)
        yield LinearModel(tasks, tfidf, weight, bias, _sharpness(tasks, held @ weight + bias, gold[fold.validation]))


def _texts(corpus: Corpus, tokens: Tokens, rows: np.ndarray) -> Texts:
    return Texts(corpus.rows.iloc[rows], tokens.take(rows))


def _solve(features: sparse.csr_array, gold: np.ndarray, kind: str, c: float) -> tuple[np.ndarray, float]:
    nothing = np.zeros(features.shape[1])
    if kind == "regression":
        known = ~np.isnan(gold)
        if known.sum() < 2 or not len(nothing):
            return nothing, gold[known].mean() if known.any() else 0.0
        ridge = Ridge(alpha=2 / c, solver="sparse_cg", tol=1e-3).fit(features[known], gold[known])
        return ridge.coef_, ridge.intercept_
    share = gold if kind == "distribution" else (gold > 0).astype(float)
    if share.max() == 0 or share.min() == 1 or not len(nothing):
        return nothing, logit((share.sum() + 0.5) / (len(share) + 1))
    answers, weights = share > 0, None
    if kind == "distribution":  # a share s is a positive example of weight s and a negative one of weight 1 - s
        weights = np.concatenate([share, 1 - share])
        features, answers = sparse.vstack([features, features], format="csr"), np.arange(len(weights)) < len(share)
    model = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0)
    model.fit(features, answers, weights)
    return model.coef_[0], model.intercept_[0]


def _sharpness(tasks: Tasks, margins: np.ndarray, gold: np.ndarray) -> float:
    """The inverse temperature with the least cross-entropy."""
    if tasks.labels is None or tasks.labels.kind == "multi":
        return 1.0
    span = tasks.columns(tasks.labels)

    def loss(sharpness: float) -> float:
        return -(gold[:, span] * np.log(link(tasks, margins, sharpness)[:, span] + 1e-9)).sum()

    return float(minimize_scalar(loss, bounds=(0.25, 4), options={"xatol": 0.01}).x)
