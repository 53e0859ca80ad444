"""An experiment's test rows with their gold and its predictions: what a paired test of two experiments needs."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.corpus import Corpus, Meta, Tasks
from emolib.evaluation import bootstrap
from emolib.evaluation.paired import Gap, Runs, gaps
from emolib.evaluation.summary import WIDENING
from emolib.metrics import tallies
from emolib.training.predictions import Predictions

FILE = "gold.parquet"


@dataclass(frozen=True)
class ScoredRows:
    gold: pd.DataFrame
    """It is sorted by `id`, and has `fold`, the `unit` that a bootstrap draws, and `gold_<target>`."""
    predictions: Predictions

    @classmethod
    def of(cls, corpus: Corpus, predictions: Predictions) -> ScoredRows:
        tested = predictions.table[["id", "fold"]].drop_duplicates("id").sort_values("id", ignore_index=True)
        at = Predictions(tested).rows_in(corpus.rows["id"])
        targets = pd.DataFrame(corpus.targets[at], columns=list(corpus.tasks.targets)).add_prefix("gold_")
        return cls(tested.assign(unit=bootstrap.units(corpus.rows.iloc[at])).join(targets), predictions)

    def write(self, folder: Path) -> None:
        self.gold.to_parquet(folder / FILE, index=False)
        self.predictions.write(folder)

    @classmethod
    def read(cls, folder: Path) -> ScoredRows | None:
        """Return None for an evaluation from before these were kept."""
        return cls(pd.read_parquet(folder / FILE), Predictions.read(folder)) if (folder / FILE).exists() else None

    def runs(self, variant: str, tasks: Tasks, metric: str) -> Runs:
        """Return each seed's tally of the metric's family, with the folds pooled."""
        gold = self.gold.filter(regex="^gold_").to_numpy()
        found = []
        for _, table in self.predictions.variant(variant).table.groupby("seed"):
            scores = Predictions(table.sort_values("id")).scores
            found.append([tally for tally in tallies(tasks, gold, scores) if metric in tally.metrics()])
        return found


def paired_gap(ours: tuple[ScoredRows, str], theirs: tuple[ScoredRows, str], meta: Meta, metric: str) -> Gap:
    """Return one variant's metric less another's, on test rows that must be the same."""
    new, old = (rows.runs(variant, Tasks(meta.tasks), metric) for rows, variant in (ours, theirs))
    return gaps(old, new, ours[0].gold["unit"].to_numpy(), widening=WIDENING if meta.refit else 1.0)[metric]


def content_hash(*tables: pd.DataFrame) -> str:
    """Hash the tables' values, which is the same however they are stored."""
    rows = [pd.util.hash_pandas_object(table, index=False).to_numpy() for table in tables]
    return hashlib.sha256(np.concatenate(rows).astype("<u8").tobytes()).hexdigest()[:16]
