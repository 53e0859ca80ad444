"""Fitting the other views on training rows, and their weights on validation rows."""

from dataclasses import dataclass

import numpy as np
import torch
from sklearn.linear_model import RidgeCV

from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.methods.encoder.model import Mix
from emolib.methods.encoder.objective import Objective
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.views import IMAGE, NGRAMS, OWN, Probe, Views
from emolib.pretrained.images import READ, ImageEncoder, ImageFeatures
from emolib.training.job import Job
from emolib.training.solvers import linear_weights

NGRAM_C = 2.0
SHARED, BY_TARGET, BIAS = 0.5, 0.1, 0.3
"""How far a view's weight, one target's share of it, and a bias are expected to move from "the network alone"."""


@dataclass(frozen=True)
class Others:
    """The views that do not depend on the network."""

    tfidf: Tfidf
    images: ImageEncoder | None
    probes: dict[str, Probe]
    views: Views
    """Of the held-out rows."""


def others(job: Job[Params], objective: Objective) -> Others:
    fold, cut = job.fold, len(job.fold.validation)
    answers = objective.answers(job.corpus.targets[fold.train])
    sizes = TfidfParams(characters=(1, 3)) if job.corpus.meta.language in ("zh", "ja") else TfidfParams()
    tfidf = Tfidf.fit(job.tokens.take(fold.train), sizes)
    features = tfidf.transform(job.tokens.take(fold.train)).astype(np.float64)
    weight, _ = linear_weights(features, objective.tasks, answers.astype(np.float64), NGRAM_C)
    margins = tfidf.transform(job.tokens.take(fold.held_out)) @ weight
    probes, views = {NGRAMS: Probe(weight, -margins[:cut].mean(0))}, {NGRAMS: margins - margins[:cut].mean(0)}

    images = job.features.images if job.inputs.features else None
    found = images.readable if images else None
    if images is None or found is None or (having := found.states[fold.train] == READ).sum() < 3:
        return Others(tfidf, None, probes, views)
    probes[IMAGE] = _image_probe(found.values[fold.train[having]].astype(np.float32), answers[having])
    views[IMAGE] = probes[IMAGE].of_images(ImageFeatures(found.values[fold.held_out], found.states[fold.held_out]))
    return Others(tfidf, images.encoder, probes, views)


def _image_probe(features: np.ndarray, answers: np.ndarray) -> Probe:
    """Ridge regression, scaled to margins of deviation 1."""
    alphas = (features.var(0).sum() + 1e-6) * np.logspace(-1, 3, 5)
    weight = np.atleast_2d(RidgeCV(alphas).fit(features, np.nan_to_num(answers)).coef_).T
    weight = np.ascontiguousarray(weight / ((features @ weight).std(0).mean() + 1e-6), np.float32)
    return Probe(weight, -features.mean(0) @ weight)


def fit_mix(views: Views, answers: np.ndarray, objective: Objective) -> Mix:
    """The most likely weights for the first rows of `views`, which `answers` belong to."""
    gold = torch.from_numpy(answers).double()
    stacked = torch.from_numpy(np.stack([view[: len(answers)] for view in views.values()], 1)).double()
    start = torch.tensor([[float(name == OWN)] for name in views])
    shapes = [(len(views), 1), stacked.shape[1:], stacked.shape[2:]]
    moves = [torch.zeros(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    optimizer = torch.optim.LBFGS(moves, max_iter=200, line_search_fn="strong_wolfe")

    def weights() -> torch.Tensor:
        return start + SHARED * moves[0] + BY_TARGET * moves[1]

    def step() -> torch.Tensor:
        optimizer.zero_grad()
        loss = objective.loss((stacked * weights()).sum(1) + BIAS * moves[2], gold)
        loss = loss + sum(move.square().sum() for move in moves) / (2 * len(gold))
        loss.backward()
        return loss

    optimizer.step(step)
    return Mix(weights=dict(zip(views, weights().tolist(), strict=True)), bias=(BIAS * moves[2]).tolist())
