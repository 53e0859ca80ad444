"""Fitting the other base models on training rows, and the stacker's weights on validation rows."""

import numpy as np
import torch
from sklearn.linear_model import RidgeCV

from emolib.corpus import Tasks
from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import CONTEXT, IMAGE, NETWORK, NGRAMS, BaseLogits, Probe, Stacker, context
from emolib.nn.heads import loss
from emolib.pretrained.images import READ, ImageEncoder, ImageFeatures
from emolib.training.job import Job
from emolib.training.link import Link
from emolib.training.solvers import linear_weights

NGRAM_C = 2.0

# The prior's deviations from "the network alone": for a base model's weight, one target's share of it, and a bias.
MODEL_STD = 0.5
TARGET_STD = 0.1
BIAS_STD = 0.3


class Stacking:
    """It fits one job's base models that need no network, and then stacks any network's held-out logits with them."""

    def __init__(self, job: Job[Params], link: Link) -> None:
        self.job = job
        self.link = link
        self.tasks = job.corpus.tasks
        self.probes: dict[str, Probe] = {}
        self.held_out: BaseLogits = {}
        labels = link.labels(self.tasks, job.corpus.targets[job.fold.train])
        self.tfidf = self._fit_ngrams(labels)
        self.image_encoder = self._fit_images(labels)

    def centre(self, logits: np.ndarray) -> np.ndarray:
        """Return the mean of held-out logits over the validation rows."""
        return logits[: len(self.job.fold.validation)].mean(0)

    def base_logits(self, logits: np.ndarray) -> BaseLogits:
        """Return all base models' logits for as many held-out rows as `logits` has: the validation rows, or all."""
        rows = self.job.corpus.rows.iloc[self.job.fold.held_out[: len(logits)]]
        base_logits = {NETWORK: logits} | {name: other[: len(logits)] for name, other in self.held_out.items()}
        # Where a corpus's own split cuts through a document, its validation rows still see no test row.
        parts = np.split(np.arange(len(rows)), [len(self.job.fold.validation)])
        near = [context(logits[part] - self.centre(logits), rows.iloc[part]) for part in parts if len(part)]
        if any(each.any() for each in near[0].values()):
            base_logits |= {name: np.concatenate([part[name] for part in near]) for name in CONTEXT}
        return base_logits

    def stack(self, base_logits: BaseLogits) -> tuple[Stacker, np.ndarray]:
        """Fit a stacker on the validation rows, and return it with its scores for all rows of `base_logits`."""
        labels = self.link.labels(self.tasks, self.job.corpus.targets[self.job.fold.validation])
        stacker = fit_stacker(base_logits, labels, self.tasks)
        return stacker, self.link(self.tasks, stacker(base_logits))

    def _fit_ngrams(self, labels: np.ndarray) -> Tfidf:
        job = self.job
        sizes = TfidfParams(characters=(1, 3)) if job.corpus.meta.language in ("zh", "ja") else TfidfParams()
        training = job.tokens.take(job.fold.train)
        tfidf = Tfidf.fit(training, sizes)
        features = tfidf.transform(training).astype(np.float64)
        weight, _ = linear_weights(features, self.tasks, labels.astype(np.float64), NGRAM_C)
        logits = tfidf.transform(job.tokens.take(job.fold.held_out)) @ weight
        self.probes[NGRAMS] = Probe(weight, -self.centre(logits))
        self.held_out[NGRAMS] = logits - self.centre(logits)
        return tfidf

    def _fit_images(self, labels: np.ndarray) -> ImageEncoder | None:
        fold = self.job.fold
        images = self.job.features.images if self.job.inputs.features else None
        if images is None or images.readable is None:
            return None
        found = images.readable
        having = found.states[fold.train] == READ
        if having.sum() < 3:
            return None
        probe = _image_probe(found.values[fold.train[having]].astype(np.float32), labels[having])
        self.probes[IMAGE] = probe
        self.held_out[IMAGE] = probe.of_images(ImageFeatures(found.values[fold.held_out], found.states[fold.held_out]))
        return images.encoder


def _image_probe(features: np.ndarray, labels: np.ndarray) -> Probe:
    """Fit a ridge regression, and scale it to logits of deviation 1."""
    alphas = (features.var(0).sum() + 1e-6) * np.logspace(-1, 3, 5)
    weight = np.atleast_2d(RidgeCV(alphas).fit(features, np.nan_to_num(labels)).coef_).T
    weight = np.ascontiguousarray(weight / ((features @ weight).std(0).mean() + 1e-6), np.float32)
    return Probe(weight, -features.mean(0) @ weight)


def fit_stacker(base_logits: BaseLogits, labels: np.ndarray, tasks: Tasks) -> Stacker:
    """Find the most likely weights for the first rows of `base_logits`, which `labels` belong to."""
    gold = torch.from_numpy(labels).double()
    stacked = torch.from_numpy(np.stack([each[: len(labels)] for each in base_logits.values()], 1)).double()
    start = torch.tensor([[float(name == NETWORK)] for name in base_logits])
    shapes = [(len(base_logits), 1), stacked.shape[1:], stacked.shape[2:]]
    moves = [torch.zeros(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    by_model, by_target, bias = moves
    optimizer = torch.optim.LBFGS(moves, max_iter=200, line_search_fn="strong_wolfe")

    def weights() -> torch.Tensor:
        return start + MODEL_STD * by_model + TARGET_STD * by_target

    def step() -> torch.Tensor:
        optimizer.zero_grad()
        total = loss(tasks, (stacked * weights()).sum(1) + BIAS_STD * bias, gold)
        total = total + sum(move.square().sum() for move in moves) / (2 * len(gold))
        total.backward()
        return total

    optimizer.step(step)
    return Stacker(weights=dict(zip(base_logits, weights().tolist(), strict=True)), bias=(BIAS_STD * bias).tolist())
