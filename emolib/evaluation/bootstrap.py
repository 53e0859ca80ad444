"""The bootstrap over rows or documents.

Metrics are functions of sums over rows, so a resample is a vector of counts and its totals are one matrix product.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from emolib.metrics import Tally
from emolib.metrics.tally import Metrics
from emolib.text.dealing import groups

RESAMPLES = 1000
_BATCH = 2**22
"""The most counts that are held at once."""


class Estimate(NamedTuple):
    """A metric's `value`, and the `low` and `high` end of its 95% interval. What is undefined on these rows is NaN."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"Estimate(value={self.value:.2f}, low={self.low:.2f}, high={self.high:.2f})"


def units(rows: pd.DataFrame) -> np.ndarray:
    """Number what is drawn for each of a corpus's rows: its document, or the row itself where it has none."""
    if "document" not in rows:
        return np.arange(len(rows))
    documents = pd.factorize(rows["document"])[0]
    return pd.factorize(np.where(rows["document"] == "", -1 - np.arange(len(rows)), documents))[0]


def text_units(rows: pd.DataFrame) -> np.ndarray:
    """Number them as `units` does, but draw a text's copies together, since they are one piece of evidence."""
    return pd.factorize(groups(rows))[0]


def resample(
    tallies: Sequence[Tally], units: np.ndarray | None = None, resamples: int = RESAMPLES, seed: int = 0
) -> list[Metrics]:
    """Return each tally's metrics in each resample. The tallies cover the same rows, and all get the same draws."""
    table = np.hstack([tally.rows for tally in tallies])  # (rows, statistics)
    if units is not None and units.max() + 1 < len(units):
        table = sparse.csr_array((np.ones(len(units)), (units, np.arange(len(units))))) @ table
    totals = np.vstack(list(_totals(table, resamples, np.random.default_rng(seed))))
    ends = np.cumsum([tally.rows.shape[1] for tally in tallies])
    return [tally.metrics(part) for tally, part in zip(tallies, np.split(totals, ends[:-1], axis=1), strict=True)]


def interval(draws: np.ndarray) -> tuple[float, float]:
    """Return the middle 95% of the resamples in which the metric is defined."""
    defined = draws[np.isfinite(draws)]
    low, high = np.quantile(defined, [0.025, 0.975]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def _totals(table: np.ndarray, resamples: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """With labels, most units add exactly what many others do. It is then enough to draw how many of each kind."""
    size = len(table)
    hashes = pd.util.hash_pandas_object(pd.DataFrame(table), index=False).to_numpy()
    _, first, alike = np.unique(hashes, return_index=True, return_counts=True)
    few_kinds = 10 * len(first) < size  # a binomial draw costs about as much as ten uniform ones
    table = (table[first] if few_kinds else table).astype(np.float64)
    step = max(1, _BATCH // len(table))
    for start in range(0, resamples, step):
        counts = np.empty((min(step, resamples - start), len(table)))
        for row in counts:
            if few_kinds:
                row[:] = rng.multinomial(size, alike / size)
            else:
                row[:] = np.bincount(rng.integers(size, size=size), minlength=size)
        yield counts @ table
