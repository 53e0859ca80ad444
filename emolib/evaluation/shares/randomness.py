"""Signs that the checked rows are no random sample, on which the whole correction rests."""

import numpy as np
from scipy.special import chdtrc

from emolib.evaluation.shares.inference import Cells

_SURPRISE = 1e-4
"""A random sample is this seldom taken for one that is not."""


def looks_random(scores: np.ndarray, checked_scores: np.ndarray) -> bool:
    """Tell whether the checked rows' mean scores are as near to those of all rows as a random sample's would be."""
    spread = scores.var(0)
    varies = spread > 1e-12
    gaps = (checked_scores.mean(0) - scores.mean(0))[varies]
    squares = gaps**2 * len(checked_scores) / spread[varies]
    return bool((chdtrc(1, squares) * len(squares) > _SURPRISE).all())


def looks_even(cells: Cells, checked: Cells) -> bool:
    """Tell whether the cells have as many checked rows as a random sample would give them."""
    expected = cells.sizes * len(checked.codes) / len(cells.codes)
    large = expected >= 5
    observed = np.append(checked.sizes[large], checked.sizes[~large].sum())
    expected = np.append(expected[large], expected[~large].sum())
    squares = (observed - expected) ** 2 / np.maximum(expected, 5)
    return bool(chdtrc(max(len(squares) - 1, 1), squares.sum()) > _SURPRISE)
