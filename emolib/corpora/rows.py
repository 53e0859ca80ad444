"""What a reader returns: rows as the source has them, before ids, splits and checks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings
from emolib.corpus import Columns, Task, Tasks


class Agreement(Settings):
    """How far raters agree, over the texts that several of them labelled."""

    texts: int
    ratings: int
    unanimous: int
    """The texts on which all agree."""
    alpha: float | None
    """Krippendorff's alpha: 1 is full agreement, and 0 is chance. It has no value if all ratings are the same."""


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
    agreement: Agreement | None = None

    @classmethod
    def single(cls, frame: pd.DataFrame, labels: Sequence[str]) -> Rows:
        """Rows with one label each, by name; an empty name is no label."""
        names = sorted(set(labels) - {""})
        targets = np.asarray(labels, object)[:, None] == np.asarray(names, object)
        return cls(frame, targets.astype(float), (Task(kind="single", targets=tuple(names)),))

    @property
    def unlabelled(self) -> np.ndarray:
        """A multi-label row may have no label, and a row of scores may lack some of them. So may a corpus's part."""
        lacking = np.isnan(self.targets).all(1)
        if "part" in self.frame:
            return lacking
        for task, span in Tasks(self.tasks).spans():
            if task.kind != "regression":
                total = self.targets[:, span].sum(1)
                lacking |= np.isnan(total) if task.kind == "multi" else ~(total > 0)
        return lacking

    def drop(self, unwanted: np.ndarray | pd.Series, reason: str) -> Rows:
        """This is the only way to lose a row, so that each is counted."""
        keep = ~np.asarray(unwanted, bool)
        return replace(
            self,
            frame=self.frame[keep].reset_index(drop=True),
            targets=self.targets[keep],
            dropped=self.dropped + Counter({reason: int((~keep).sum())}),
        )
