"""Enhanced labels as they are stored."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.files import read_json, write_json
from emolib.base.report_table import ReportTable
from emolib.corpus import Corpus

FILE = "targets.parquet"
EXHIBITS = "exhibits.json"
EVERY_FOLD = -1


@dataclass(frozen=True)
class Targets:
    table: pd.DataFrame
    """`variant`, `fold`, `id` and `share_<label>` columns: a block of the corpus's rows for each variant and fold."""
    exhibits: tuple[ReportTable, ...] = ()

    @property
    def variants(self) -> list[str]:
        return self.table["variant"].unique().tolist()

    def get(self, variant: str, fold: int) -> np.ndarray:
        """Return a variant's (rows, labels) distributions, as that fold may use them."""
        block = (self.table["variant"] == variant) & self.table["fold"].isin([fold, EVERY_FOLD])
        return self.table[block].iloc[:, 3:].to_numpy(np.float32, copy=True)

    def for_reading(self, variant: str, corpus: Corpus) -> np.ndarray:
        """Return one distribution a row. Under k-fold, a row has that of the fold in which it is a test row."""
        values = self.get(variant, 0)
        for fold in islice(corpus.folds(), 1, None):
            values[fold.test] = self.get(variant, fold.number)[fold.test]
        return values

    def write(self, folder: Path) -> None:
        self.table.to_parquet(folder / FILE, index=False)
        write_json(folder / EXHIBITS, [table.model_dump() for table in self.exhibits])

    @classmethod
    def read(cls, folder: Path) -> Targets:
        return cls(pd.read_parquet(folder / FILE), tuple(map(ReportTable.model_validate, read_json(folder / EXHIBITS))))
