"""The head on a frozen encoder: a linear model with a normal prior, centred on what the ready model knows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from emolib.corpus import Tasks
from emolib.methods.encoder.emotion_names import meaning
from emolib.methods.encoder.stacking import Probe
from emolib.training.class_weights import row_weights
from emolib.training.link import prior
from emolib.training.posterior import Term, most_probable

# The prior, in logits. It was chosen on the guide halves of the corpora in benchmarks/few_labels.py. A pair has the
# value for labels of which none is an emotion, and for labels that all are.
SPREAD = (2.0, 1.2)
"""What a text's vector adds to its logit has this standard deviation."""
NGRAM_WEIGHT = (1.0, 0.3)
"""The n-grams start with this weight beside the head, since a frozen encoder cannot learn a corpus's own words."""
GUESS = 1.2
"""The ready model's logit for a label's own emotion starts with this weight."""
GUESS_STD = 0.3
TARGET_GUESS_STD = 0.15
BIAS_STD = 2.0
SCORE_SCALE = 0.25
"""A score's logit counts standard deviations, so the spreads and the guess are scaled by this for it."""
WHITENING = 0.5
"""A direction's variance in the prior is its variance in the texts to this power."""

SAMPLE = 20_000
"""So many texts are enough to find the directions."""


@dataclass(frozen=True)
class Guess:
    """What a ready model says of each target before any row is seen, as a map from its encoder's outputs."""

    weight: np.ndarray  # (outputs, targets)
    bias: np.ndarray

    @classmethod
    def of(cls, tasks: Tasks, known: Sequence[tuple[str, np.ndarray, float]], outputs: int) -> Guess:
        """`known` has each of the ready model's labels, with its logit's weights and bias. A name's first counts."""
        by_name = {name: np.append(weight, bias) for name, weight, bias in reversed(known)}
        table = np.zeros((outputs + 1, len(tasks.targets)))
        for column, target in enumerate(tasks.targets):
            for name, share in meaning(target).items():
                table[:, column] += share * by_name.get(name, 0)
        table *= GUESS * _scales(tasks)
        return cls(table[:-1].astype(np.float32), table[-1])

    def between(self, pair: tuple[float, float]) -> float:
        """Interpolate by the share of the targets that are emotions."""
        return float(np.interp(self.weight.any(0).mean(), (0, 1), pair))


class HeadFitter:
    """It fits heads on some of one set of training texts, whose principal directions they share."""

    def __init__(self, tasks: Tasks, outputs: np.ndarray, width: int, guess: Guess, metric: str | None) -> None:
        """`outputs` has each training text's logits from the ready model, if there is one, and then its vector."""
        self.tasks = tasks
        self.guess = guess
        self.metric = metric
        self.mean = outputs.mean(0)
        sample = outputs[:: len(outputs) // SAMPLE + 1, -width:] - self.mean[-width:]
        axes = _directions(sample.astype(np.float64), guess.between(SPREAD))
        self.axes = np.pad(axes, ((outputs.shape[1] - width, 0), (0, 0))).astype(np.float32)
        self.features = outputs @ self.axes - self.mean @ self.axes
        self.guessed = outputs @ guess.weight - self.mean @ guess.weight

    def fit(self, labels: np.ndarray, places: np.ndarray | slice = slice(None), widening: float = 1.0) -> Probe:
        """Fit on those places among the training texts, each of which has `labels`. `widening` loosens the prior."""
        labels = labels[places]
        guessed = self.guessed[places]
        weights = row_weights(self.tasks, labels, self.metric)
        base = prior(self.tasks, labels)
        if weights is not None and (task := self.tasks.labels):
            base[self.tasks.columns(task)] = 0
        terms = [
            Term.dense(self.features[places], widening * _scales(self.tasks)),
            Term.scales(guessed[None], GUESS_STD, shared=True),
            Term.scales(guessed[None], TARGET_GUESS_STD, shared=False),
            Term.bias(len(labels), BIAS_STD),
        ]
        dense, shared, own, bias = most_probable(self.tasks, labels, guessed + base, terms, weights, tolerance=1e-5)
        weight = self.axes @ dense + self.guess.weight * (1 + shared + own).ravel()
        return Probe(weight.astype(np.float32), (base + bias - self.mean @ weight).astype(np.float32))


def _scales(tasks: Tasks) -> np.ndarray:
    return np.array([SCORE_SCALE if task.kind == "regression" else 1.0 for task in tasks for _ in task.targets])


def _directions(centred: np.ndarray, spread: float) -> np.ndarray:
    """Return as columns the directions in which these vectors differ, so long that weights of 1 give that spread."""
    if not centred.any():
        return np.zeros((centred.shape[1], 0))
    few = len(centred) < centred.shape[1]
    squares, axes = np.linalg.eigh(centred @ centred.T if few else centred.T @ centred)
    kept = squares > 1e-6 * squares[-1]
    axes = centred.T @ axes[:, kept] / np.sqrt(squares[kept]) if few else axes[:, kept]
    variances = squares[kept] / len(centred)
    shares = variances**WHITENING / (variances**WHITENING).sum()
    return axes * spread * np.sqrt(shares / variances)
