"""Whether one variant beats another over the same folds and seeds."""

import numpy as np
from scipy.special import stdtr


def paired_p(ours: np.ndarray, theirs: np.ndarray, overlap: float = 0.0) -> float:
    """Return the two-sided p-value of a paired t-test.

    Folds share training rows, which makes the plain test too eager. With `overlap`, the ratio of test rows to training
    rows, the variance is corrected for that (Nadeau & Bengio 2003).
    """
    gaps = ours - theirs
    if not gaps.any():
        return 1.0
    with np.errstate(divide="ignore"):
        t = gaps.mean() / np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + overlap))
    return float(2 * stdtr(len(gaps) - 1, -abs(t)))
