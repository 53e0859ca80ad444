"""The table that every method writes: one row for each variant, seed and test row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.metrics import Scores

FILE = "predictions.parquet"


@dataclass(frozen=True)
class Predictions:
    table: pd.DataFrame
    """The columns are `variant`, `seed`, `fold`, `id`, then `score_<target>` and `chosen_<target>`."""

    @classmethod
    def of(
        cls, variant: str, seed: int, fold: int, ids: pd.Series, targets: Sequence[str], scores: Scores
    ) -> Predictions:
        keys = {"variant": variant, "seed": seed, "fold": fold, "id": ids.array}
        values = {f"score_{target}": scores.values[:, i] for i, target in enumerate(targets)}
        chosen = {f"chosen_{target}": scores.chosen[:, i] for i, target in enumerate(targets)}
        return cls(pd.DataFrame(keys | values | chosen))

    @classmethod
    def join(cls, parts: Sequence[Predictions]) -> Predictions:
        return cls(pd.concat([part.table for part in parts], ignore_index=True))

    @property
    def variants(self) -> list[str]:
        return self.table["variant"].unique().tolist()

    @property
    def scores(self) -> Scores:
        return Scores(self.table.filter(regex="^score_").to_numpy(), self.table.filter(regex="^chosen_").to_numpy())

    def variant(self, name: str) -> Predictions:
        return Predictions(self.table[self.table["variant"] == name])

    def runs(self) -> list[Predictions]:
        """Split the table into one part for each seed and fold."""
        return [Predictions(part) for _, part in self.table.groupby(["seed", "fold"])]

    def rows_in(self, ids: pd.Series) -> np.ndarray:
        """Find where each of these rows stands among a corpus's ids."""
        return pd.Index(ids).get_indexer(self.table["id"])

    def write(self, folder: Path) -> None:
        self.table.to_parquet(folder / FILE, index=False)

    @classmethod
    def read(cls, folder: Path) -> Predictions:
        return cls(pd.read_parquet(folder / FILE))
