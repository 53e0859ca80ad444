"""Every metric here is a function of sums over rows, so a bootstrap resample costs one matrix product."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Metrics = dict[str, np.ndarray]


@dataclass(frozen=True)
class Scores:
    """A model's answer for some rows."""

    values: np.ndarray  # (rows, targets): probabilities, or scores on the target's own scale
    chosen: np.ndarray  # (rows, targets): the predicted labels; False for regression targets

    def __getitem__(self, rows: np.ndarray | slice) -> "Scores":
        return Scores(self.values[rows], self.chosen[rows])


@dataclass(frozen=True)
class Tally:
    """What each row adds to a family of metrics, and how sums of that become the metrics."""

    rows: np.ndarray  # (rows, statistics)
    finish: Callable[[np.ndarray], Metrics]  # takes (..., statistics)

    def metrics(self, totals: np.ndarray | None = None) -> Metrics:
        """Return the metrics of all rows, or of each resample's `totals = weights @ rows`."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.finish(self.rows.sum(0, dtype=np.float64) if totals is None else totals.astype(np.float64))


def means(**per_row: np.ndarray) -> Tally:
    """Metrics that are plain means over rows."""
    columns = list(per_row.values())
    return Tally(
        np.column_stack([*columns, np.ones(len(columns[0]))]),
        lambda totals: {name: totals[..., i] / totals[..., -1] for i, name in enumerate(per_row)},
    )


def ratio(top: np.ndarray, bottom: np.ndarray, empty: float = 0.0) -> np.ndarray:
    """Return top / bottom, and `empty` where bottom is 0."""
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), empty)
