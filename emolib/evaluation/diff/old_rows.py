"""Two versions of a model on the old version's test rows, with the old answers.

Losing or spoiling data changes the new version's own test, but not this one.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from emolib.base.settings import Settings
from emolib.corpus import Corpus
from emolib.evaluation.diff import leakage
from emolib.evaluation.diff.matching import Matching, aligned
from emolib.evaluation.diff.models import Paired, ScoredRows, paired_metrics
from emolib.metrics import Scores

SavedModel = Callable[[pd.DataFrame], Scores]
"""Scores rows of a corpus, whose documents are whole. A row that it cannot score gets NaN."""

FEWEST = 10
PLENTY = 100


class OldRows(Settings):
    rows: int
    """The old test rows on which both models were judged."""
    gone: int
    """Those of them that the new version lacks, which its saved model scored."""
    trained_on: int
    """The old test rows that were left out because one of the models trained on them, or on a near copy."""
    unscored: int
    """Those that were left out because they are gone and the saved model cannot score them."""
    metrics: dict[str, Paired]
    testable: float = 1.0
    """The share of the old test rows that can remain. It is less than 1 where cross-validation gave way to a split."""

    @property
    def total(self) -> int:
        return self.rows + self.trained_on + self.unscored

    @property
    def enough(self) -> bool:
        """Return whether finding no drop on these rows says anything."""
        return self.rows >= max(FEWEST, min(PLENTY, self.testable * self.total / 2))


def compare_on_old_rows(
    old: ScoredRows, new: ScoredRows, matching: Matching, saved: SavedModel, resamples: int
) -> OldRows:
    """A row that the new version tests on keeps its prediction from there. The saved model scores those it lacks."""
    same = matching.same_question(old.corpus, new.corpus)
    places = np.full(len(old.corpus), -1)
    places[matching.old[same]] = new.places(matching.new[same])
    places = places[old.rows]
    tested = places >= 0

    seen = leakage.known_to_saved_model(new.corpus, matching)[old.rows]
    seen[tested] = leakage.leaked(new.corpus, matching.new_copies)[new.rows[places[tested]]]
    seen |= leakage.leaked(old.corpus, matching.old_copies)[old.rows]

    seeds = [scores[places] for scores in new.seeds]  # the rows that are not `tested` are replaced or left out
    if (gone := ~tested & ~seen).any():
        fresh = _score(saved, old.corpus, old.rows[gone])
        for scores in seeds:
            scores.values[gone] = fresh.values
            scores.chosen[gone] = fresh.chosen
    judged = ~seen & ~np.isnan(seeds[0].values).any(1)

    metrics = {}
    if judged.any():
        before = old.only(old.rows[judged])
        gold = aligned(old.corpus.targets, old.corpus.tasks.targets, new.corpus.tasks.targets)
        after = ScoredRows(
            Corpus(old.corpus.rows, gold, new.corpus.meta), before.rows, [each[judged] for each in seeds]
        )
        metrics = paired_metrics(before, after, before, resamples)
    return OldRows(
        rows=judged.sum(),
        gone=(judged & gone).sum(),
        trained_on=seen.sum(),
        unscored=(~seen & ~judged).sum(),
        metrics=metrics,
        testable=_testable(old, new),
    )


def _testable(old: ScoredRows, new: ScoredRows) -> float:
    """A file that has outgrown cross-validation now trains on most of the rows that it was tested on."""
    if old.corpus.meta.refit and not new.corpus.meta.folds:
        return len(new.rows) / len(new.corpus)
    return 1.0


def _score(saved: SavedModel, corpus: Corpus, rows: np.ndarray) -> Scores:
    """Each row is read within its document."""
    read = np.zeros(len(corpus), bool)
    read[rows] = True
    if "document" in corpus.rows:
        documents = corpus.rows["document"]
        read |= (documents.isin(documents.iloc[rows]) & (documents != "")).to_numpy()
    return saved(corpus.rows[read])[np.searchsorted(np.flatnonzero(read), rows)]
