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

# The prior's deviations, in logits. They were chosen once, on other corpora than any that a figure is published for.
SPREAD = 2.0
"""A typical text's logit lies this far from the guess, where no label is an emotion."""
EMOTION_SPREAD = 1.5
"""The same where the labels are emotions, and the guess is good."""
SCORE_SPREAD = 0.4
"""The same for a score, in its standard deviations."""
BIAS_STD = 1.0
GUESS_STD = 0.3
TARGET_GUESS_STD = 0.15

GUESS = 0.8
"""The ready model's logit starts with this weight."""
SCORE_GUESS = 0.25
WHITENING = 0.5
"""A direction's variance in the prior is its variance in the texts to this power."""
EMOTION_WHITENING = 1.0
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
        table *= _by_kind(tasks, GUESS, SCORE_GUESS)
        return cls(table[:-1].astype(np.float32), table[-1])

    @property
    def share(self) -> float:
        """It knows something of this share of the targets."""
        return float(self.weight.any(0).mean())


class HeadFitter:
    """It fits heads on some of one set of training texts, whose principal directions they share."""

    def __init__(self, tasks: Tasks, outputs: np.ndarray, width: int, guess: Guess, metric: str | None) -> None:
        """`outputs` has each training text's logits from the ready model, if there is one, and then its vector."""
        self.tasks = tasks
        self.guess = guess
        self.metric = metric
        self.mean = outputs.mean(0)
        sample = outputs[:: len(outputs) // SAMPLE + 1, -width:] - self.mean[-width:]
        variances, axes = _principal(sample.astype(np.float64))
        self.axes = np.pad(axes, ((outputs.shape[1] - width, 0), (0, 0))).astype(np.float32)
        self.features = outputs @ self.axes - self.mean @ self.axes
        self.guessed = outputs @ guess.weight - self.mean @ guess.weight
        shares = variances ** np.interp(guess.share, (0, 1), (WHITENING, EMOTION_WHITENING))
        spread = _by_kind(tasks, np.interp(guess.share, (0, 1), (SPREAD, EMOTION_SPREAD)), SCORE_SPREAD)
        self.std = np.sqrt(shares / shares.sum() / variances)[:, None] * spread

    def fit(self, labels: np.ndarray, places: np.ndarray | slice = slice(None)) -> Probe:
        """Fit on those places among the training texts. `labels` has a row for every one."""
        labels = labels[places]
        guessed = self.guessed[places]
        weights = row_weights(self.tasks, labels, self.metric)
        base = prior(self.tasks, labels)
        if weights is not None and (task := self.tasks.labels):
            base[self.tasks.columns(task)] = 0
        terms = [
            Term.dense(self.features[places], self.std),
            Term.scales(guessed[None], GUESS_STD, shared=True),
            Term.scales(guessed[None], TARGET_GUESS_STD, shared=False),
            Term.bias(len(labels), BIAS_STD),
        ]
        dense, shared, own, bias = most_probable(self.tasks, labels, guessed + base, terms, weights, tolerance=1e-5)
        weight = self.axes @ dense + self.guess.weight * (1 + shared + own).ravel()
        return Probe(weight.astype(np.float32), (base + bias - self.mean @ weight).astype(np.float32))


def _by_kind(tasks: Tasks, for_labels: float, for_scores: float) -> np.ndarray:
    return np.array([for_scores if task.kind == "regression" else for_labels for task in tasks for _ in task.targets])


def _principal(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the variances of the directions in which these vectors differ, and those directions as columns."""
    few = len(centred) < centred.shape[1]
    squares, axes = np.linalg.eigh(centred @ centred.T if few else centred.T @ centred)
    kept = squares > max(1e-6 * squares[-1], 1e-12)
    axes = centred.T @ axes[:, kept] / np.sqrt(squares[kept]) if few else axes[:, kept]
    return squares[kept] / len(centred), axes
