"""Soft labels from a ready model that never saw the corpus: its own scores, or those of a head on its vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus, Fold, is_neutral
from emolib.enhancement.wheel import WHEEL, places
from emolib.text.tokens import Tokens

PENALTIES = (1000.0, 300.0, 100.0, 30.0)
"""The head's L2 penalty is relaxed in these steps, for as long as the validation rows gain."""
FLOOR = 1e-9


@dataclass(frozen=True)
class Reading:
    """This is what a ready model makes of each row of a corpus."""

    labels: Sequence[str]
    scores: np.ndarray  # (rows, labels)
    vectors: np.ndarray  # (rows, width)

    def shares(self, labels: Sequence[str]) -> np.ndarray:
        """Return the scores of a corpus's labels, scaled to sum to 1. A label that the model lacks gets 0."""
        scores = (self.scores + FLOOR) @ matching(self.labels, labels)
        return scores / scores.sum(1, keepdims=True)

    def teach(self, corpus: Corpus, tokens: Tokens, fold: Fold) -> np.ndarray:
        """Fit a logistic head on a fold's training rows, and return its probabilities for the test rows."""
        from sklearn.linear_model import LogisticRegression  # the other enhancers need not wait for it

        labels = corpus.targets[fold.train].argmax(1)
        classes = np.eye(corpus.targets.shape[1])[np.unique(labels)]
        if len(classes) == 1:
            return classes.repeat(len(fold.test), 0)
        train = self._features[fold.train]
        held_out = (self._features[fold.held_out] - train.mean(0)) / (train.std(0) + FLOOR)
        train = (train - train.mean(0)) / (train.std(0) + FLOOR)
        head = LogisticRegression(warm_start=True, tol=1e-3, max_iter=500)
        least = np.inf
        for penalty in PENALTIES:
            head.set_params(C=1 / penalty).fit(train, labels)
            validation, test = np.split(head.predict_proba(held_out) @ classes, [len(fold.validation)])
            loss = -(corpus.targets[fold.validation] * np.log(validation + FLOOR)).sum()
            if loss >= least:
                break
            least = loss
            best = test
        return best

    @cached_property
    def _features(self) -> np.ndarray:
        return np.hstack([self.vectors, np.log(self.scores + FLOOR)])


ReadCorpus = Callable[[str, Corpus], Reading]
"""It runs the ready model of that name over a corpus."""


def matching(known: Sequence[str], labels: Sequence[str]) -> np.ndarray:
    """Mark which of a model's `known` labels (rows) is which of a corpus's (columns). Fewer than two are refused."""
    same = _meanings(known)[:, None] == _meanings(labels)
    if same.any(0).sum() < 2:
        raise EmolibError(
            f"ready needs at least two labels that its model has ({', '.join(known)}), but the labels are "
            f"{', '.join(labels)}. Rename them, use distilled, or set `adapt`, which learns any labels."
        )
    return same


def _meanings(labels: Sequence[str]) -> np.ndarray:
    """Give the names of one emotion, such as `Happy` and `joy`, the same spelling."""
    names = ["neutral" if is_neutral(label) else label.lower() for label in labels]
    return np.array([WHEEL[place] if place >= 0 else name for name, place in zip(names, places(names), strict=True)])
