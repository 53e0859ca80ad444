"""What a reader returns: rows as the source has them, before ids, splits and checks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.corpus import Columns, Task


@dataclass(frozen=True)
class Rows:
    frame: pd.DataFrame
    """`text`, and if known `id`, `split` (train, dev, test), `document`, `position`, `image`, `part`, annotations."""
    targets: np.ndarray  # (rows, targets)
    tasks: tuple[Task, ...]
    dropped: Counter[str] = field(default_factory=Counter)
    """Rows left out so far, by reason."""
    language: str = "en"
    notice: str = ""
    hashtags: tuple[str, ...] = ()
    label_hashtags: tuple[str, ...] = ()
    columns: Columns = field(default_factory=Columns)
    notes: tuple[str, ...] = ()
    """What the user should be told about how the rows were read."""
    exhibits: tuple[ReportTable, ...] = ()
    """Shown with the audit."""

    @classmethod
    def single(cls, frame: pd.DataFrame, labels: Sequence[str]) -> Rows:
        """Rows with one label each, by name; an empty name is no label."""
        names = sorted(set(labels) - {""})
        targets = np.asarray(labels, object)[:, None] == np.asarray(names, object)
        return cls(frame, targets.astype(float), (Task(kind="single", targets=tuple(names)),))

    def drop(self, unwanted: np.ndarray | pd.Series, reason: str) -> Rows:
        """This is the only way to lose a row, so that each is counted."""
        keep = ~np.asarray(unwanted, bool)
        return replace(
            self,
            frame=self.frame[keep].reset_index(drop=True),
            targets=self.targets[keep],
            dropped=self.dropped + Counter({reason: int((~keep).sum())}),
        )
