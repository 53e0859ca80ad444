"""Intervals where a bootstrap is too sure: on a few rows, or where every resample gives the same figure."""

import numpy as np

from emolib.evaluation.bootstrap import Estimate

FEW_UNITS = 100
"""With fewer rows or documents than this, the bootstrap alone is too sure of a correlation, or a rate near 0 or 1."""
_RATES = ("accuracy", "f1", "precision", "recall", "jaccard", "one_error")
_Z = 1.959964


def no_surer(metric: str, found: Estimate, count: int) -> Estimate:
    """Widen a bootstrap's interval over `count` units, so that it holds its value and any textbook interval."""
    value, low, high = found
    ends = [low, high, value]  # resampling pushes some figures one way, such as the calibration error
    is_doubtful = count < FEW_UNITS or low == high
    if is_doubtful and metric.endswith(_RATES):
        ends += wilson(value, count)
    elif is_doubtful and metric.startswith("pearson"):
        ends += fisher(value, count)
    elif count == 1:
        ends = [np.nan]
    return Estimate(value, float(np.fmin.reduce(ends)), float(np.fmax.reduce(ends)))


def wilson(rate: float, count: int) -> tuple[float, float]:
    """Return Wilson's 95% score interval for a rate among `count` units."""
    pull = _Z**2 / count
    centre = (rate + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def fisher(correlation: float, count: int) -> tuple[float, float]:
    """Return the 95% interval of a correlation by Fisher's transformation. Three units or fewer show nothing."""
    if np.isnan(correlation):
        return np.nan, np.nan
    if count <= 3:
        return -1.0, 1.0
    centre = np.arctanh(np.clip(correlation, -1 + 1e-12, 1 - 1e-12))
    reach = _Z / np.sqrt(count - 3)
    return float(np.tanh(centre - reach)), float(np.tanh(centre + reach))
