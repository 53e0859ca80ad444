"""Stacking: the final logits are a weighted sum of base models' logits, each 0 where its model knows nothing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from emolib.base.settings import Settings
from emolib.pretrained.images import READ, ImageFeatures

BaseLogits = dict[str, np.ndarray]
"""Each base model's name, and its (rows, targets) logits."""

NETWORK = "network"
HEAD = "head"
"""This probe is the network's last layer, where the network is a ready model's encoder."""
NGRAMS = "n-grams"
IMAGE = "image"
NEIGHBOURS = {"two rows before": -2, "row before": -1, "row after": 1, "two rows after": 2}
DOCUMENT = "rest of the document"
CONTEXT = (*NEIGHBOURS, DOCUMENT)


class Stacker(Settings):
    """It sums the base models' logits. The weight of the network's own is their inverse temperature."""

    weights: dict[str, tuple[float, ...]]
    """Each base model has one for each target."""
    bias: tuple[float, ...]

    def __call__(self, base_logits: BaseLogits) -> np.ndarray:
        terms = (base_logits[name] * weight for name, weight in self.weights.items() if name in base_logits)
        return sum(terms) + np.array(self.bias)


@dataclass(frozen=True)
class Probe:
    """A probe is a linear model on fixed features."""

    weight: np.ndarray  # (features, targets)
    bias: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return features @ self.weight + self.bias

    def of_images(self, images: ImageFeatures) -> np.ndarray:
        return np.where((images.states == READ)[:, None], self(images.values), 0)


def context(logits: np.ndarray, rows: pd.DataFrame) -> BaseLogits:
    """Return the centred `logits` of the rows nearby. A document's rows are adjacent and in order."""
    names = rows["document"].to_numpy(object) if "document" in rows else np.full(len(rows), "", object)
    document = np.cumsum(np.append(True, (names[1:] != names[:-1]) | (names[1:] == ""))) - 1
    found = {}
    for name, offset in NEIGHBOURS.items():
        other = np.arange(len(rows)) + offset
        within = other.clip(0, len(rows) - 1)
        found[name] = logits[within] * ((other == within) & (document[within] == document))[:, None]
    sums = np.add.reduceat(logits, np.flatnonzero(np.diff(document, prepend=-1)))
    # Dividing by all rows, this one included, trusts a short document less.
    return found | {DOCUMENT: (sums[document] - logits) / np.bincount(document)[document, None]}
