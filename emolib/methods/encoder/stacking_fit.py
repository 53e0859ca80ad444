"""Fitting the other base models on training rows, and the stacker's weights on validation rows."""

import numpy as np
from sklearn.linear_model import RidgeCV

from emolib.corpus import Tasks
from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import CONTEXT, IMAGE, NETWORK, NGRAMS, BaseLogits, Probe, Stacker, context
from emolib.pretrained.images import READ, ImageEncoder, ImageFeatures
from emolib.training.class_weights import class_weights, row_weights
from emolib.training.job import Job
from emolib.training.link import Link
from emolib.training.posterior import Term, most_probable
from emolib.training.solvers import linear_weights
from emolib.training.tuning import ENOUGH_TO_CHOOSE

NGRAM_C = 2.0

# The prior's deviations from the usual stacker: for a base model's weight, one target's share of it, and a bias.
MODEL_STD = 0.5
TARGET_STD = 0.1
BIAS_STD = 0.3


class Stacking:
    """It fits one job's base models that need no network, and then stacks any network's held-out logits with them."""

    def __init__(self, job: Job[Params], link: Link, ngram_weight: float = 0.0) -> None:
        """The n-grams have `ngram_weight` until validation rows say otherwise."""
        self.ngram_weight = ngram_weight
        self.job = job
        self.link = link
        self.tasks = job.corpus.tasks
        self.metric = job.metric if job.params.weigh_classes else None
        self.probes: dict[str, Probe] = {}
        self.held_out: BaseLogits = {}
        self.labels = link.labels(self.tasks, job.corpus.targets[job.fold.train])
        self.tfidf = self._fit_ngrams()
        self.image_encoder = self._fit_images()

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

    def stack(self, base_logits: BaseLogits, variant: str) -> tuple[Stacker, np.ndarray]:
        """Return a stacker, fitted on the validation rows if they are enough, and its scores for `base_logits`."""
        job = self.job
        stacker = self._usual(base_logits)
        labels = self.link.labels(self.tasks, job.corpus.targets[job.fold.validation])
        if len(labels) >= ENOUGH_TO_CHOOSE:
            stacker = fit_stacker(
                base_logits, labels, self.tasks, stacker, row_weights(self.tasks, labels, self.metric)
            )
        if not job.fold.nested:
            found = [*stacker.weights.values(), stacker.bias]
            tuned = job.tuned(f"stacker of {', '.join(base_logits)} in {variant}")
            *weights, bias = tuned(lambda: found).reshape(len(found), -1).tolist()
            stacker = Stacker(weights=dict(zip(base_logits, weights, strict=True)), bias=bias)
        return stacker, self.link(self.tasks, stacker(base_logits))

    def _usual(self, base_logits: BaseLogits) -> Stacker:
        """Return the stacker that holds until validation rows say otherwise."""
        usual = {NETWORK: 1.0, NGRAMS: self.ngram_weight}
        bias = np.zeros(self.labels.shape[1])
        by_class = class_weights(self.tasks, self.labels, self.metric)
        if by_class is not None and self.tasks.labels and not self.job.params.head_only:  # fine-tuning weighs no class
            bias[self.tasks.columns(self.tasks.labels)] = np.log(by_class / by_class.mean())
        return Stacker(weights={name: (usual.get(name, 0),) * len(bias) for name in base_logits}, bias=bias.tolist())

    def _fit_ngrams(self) -> Tfidf:
        job = self.job
        sizes = TfidfParams(characters=(1, 3)) if job.corpus.meta.language in ("zh", "ja") else TfidfParams()
        training = job.tokens.take(job.fold.train)
        tfidf = Tfidf.fit(training, sizes)
        features = tfidf.transform(training).astype(np.float64)

        def solve(places: np.ndarray | slice) -> np.ndarray:
            labels = self.labels[places].astype(np.float64)
            weights = row_weights(self.tasks, labels, self.metric)
            return linear_weights(features[places], self.tasks, labels, NGRAM_C, weights)[0]

        weight = solve(slice(None))
        logits = tfidf.transform(job.tokens.take(job.fold.held_out)) @ weight
        centre = self.centre(logits)
        logits -= centre
        has_thresholds = any(task.kind == "multi" for task in self.tasks)
        if job.fold.nested and len(self.labels) < ENOUGH_TO_CHOOSE and not has_thresholds:
            logits[: len(self.labels)] = 0  # nothing is fitted on these rows, so the head alone may validate
        elif job.fold.nested:
            for fitted, scored in job.inner_folds():
                inner = features @ solve(fitted)
                logits[scored] = inner[scored] - inner.mean(0)
        self.probes[NGRAMS] = Probe(weight, -centre)
        self.held_out[NGRAMS] = logits
        return tfidf

    def _fit_images(self) -> ImageEncoder | None:
        job = self.job
        images = job.features.images if job.inputs.features else None
        if images is None or images.readable is None:
            return None
        found = images.readable

        def of(rows: np.ndarray) -> ImageFeatures:
            return ImageFeatures(found.values[rows], found.states[rows])

        probe = _image_probe(of(job.fold.train), self.labels)
        if probe is None:
            return None
        logits = probe.of_images(of(job.fold.held_out))
        if job.fold.nested:
            for fitted, scored in job.inner_folds():
                inner = _image_probe(of(job.fold.train[fitted]), self.labels[fitted])
                logits[scored] = inner.of_images(of(job.fold.train[scored])) if inner else 0
        self.probes[IMAGE] = probe
        self.held_out[IMAGE] = logits
        return images.encoder


def _image_probe(images: ImageFeatures, labels: np.ndarray) -> Probe | None:
    """Fit a ridge regression on the rows that have an image, and scale it to logits of deviation 1."""
    having = images.states == READ
    if having.sum() < 3:
        return None
    features = images.values[having].astype(np.float32)
    alphas = (features.var(0).sum() + 1e-6) * np.logspace(-1, 3, 5)
    weight = np.atleast_2d(RidgeCV(alphas).fit(features, np.nan_to_num(labels[having])).coef_).T
    weight = np.ascontiguousarray(weight / ((features @ weight).std(0).mean() + 1e-6), np.float32)
    return Probe(weight, -features.mean(0) @ weight)


def fit_stacker(
    base_logits: BaseLogits, labels: np.ndarray, tasks: Tasks, usual: Stacker, weights: np.ndarray | None = None
) -> Stacker:
    """Find the most probable stacker near the `usual` one, on the first rows of `base_logits`, which have `labels`."""
    known = {name: logits[: len(labels)].astype(np.float64) for name, logits in base_logits.items()}
    stacked = np.stack(list(known.values()))  # (base models, rows, targets)
    terms = [
        Term.scales(stacked, MODEL_STD, shared=True),
        Term.scales(stacked, TARGET_STD, shared=False),
        Term.bias(len(labels), BIAS_STD),
    ]
    by_model, by_target, bias = most_probable(tasks, labels, usual(known), terms, weights)
    moves = dict(zip(known, (by_model + by_target)[:, 0], strict=True))
    return Stacker(
        weights={name: (move + usual.weights.get(name, 0)).tolist() for name, move in moves.items()},
        bias=(bias + usual.bias).tolist(),
    )
