"""Other views of a row beside the network's, each as (rows, targets) margins that are 0 where it knows nothing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from emolib.pretrained.images import READ, ImageFeatures

Views = dict[str, np.ndarray]

OWN, NGRAMS, IMAGE = "network", "n-grams", "image"
NEIGHBOURS = {"two rows before": -2, "row before": -1, "row after": 1, "two rows after": 2}
DOCUMENT = "rest of the document"
CONTEXT = (*NEIGHBOURS, DOCUMENT)


@dataclass(frozen=True)
class Probe:
    """A linear model whose margins have a mean of 0."""

    weight: np.ndarray  # (features, targets)
    bias: np.ndarray

    def of_images(self, images: ImageFeatures) -> np.ndarray:
        return np.where((images.states == READ)[:, None], images.values @ self.weight + self.bias, 0)


def context(margins: np.ndarray, rows: pd.DataFrame) -> Views:
    """The centred `margins` of the rows nearby. A document's rows are adjacent and in order."""
    names = rows["document"].to_numpy(object) if "document" in rows else np.full(len(rows), "", object)
    document = np.cumsum(np.append(True, (names[1:] != names[:-1]) | (names[1:] == ""))) - 1
    found = {}
    for name, offset in NEIGHBOURS.items():
        other = np.arange(len(rows)) + offset
        within = other.clip(0, len(rows) - 1)
        found[name] = margins[within] * ((other == within) & (document[within] == document))[:, None]
    sums = np.add.reduceat(margins, np.flatnonzero(np.diff(document, prepend=-1)))
    # Dividing by all rows, this one included, trusts a short document less.
    return found | {DOCUMENT: (sums[document] - margins) / np.bincount(document)[document, None]}
