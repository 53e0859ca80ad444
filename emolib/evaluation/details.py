"""All that is said about an experiment, in one file that needs neither its corpus nor its predictions."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from emolib.base.files import write_text
from emolib.base.settings import Settings
from emolib.corpora.audit import Audit
from emolib.corpus import Corpus, Meta
from emolib.evaluation.breakdown import Breakdown, break_down
from emolib.evaluation.chance import chance
from emolib.evaluation.scored_rows import ScoredRows, content_hash
from emolib.evaluation.summary import Intervals, Summary, intervals, rounded, summarise
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord

FILE = "evaluation.json"


class Result(Settings):
    """An experiment's figures, as results/ publishes them. Older ones have no intervals."""

    record: RunRecord
    metrics: Summary
    intervals: Intervals = {}


class Evaluation(Result):
    """It quotes the corpus, so it stays out of git."""

    meta: Meta
    audit: Audit
    data_hash: str | None = None
    """Of the corpus's texts, targets and splits. It names the data's version."""
    test_rows: int
    chance: float | None = None
    """The headline metric of a guess that does not read the texts."""
    breakdowns: tuple[Breakdown, ...]
    """Of the headline variant."""

    @classmethod
    def of(cls, corpus: Corpus, audit: Audit, predictions: Predictions, record: RunRecord) -> Evaluation:
        headline = predictions.variant(record.headline)
        gold = corpus.targets[headline.rows_in(corpus.rows["id"])]
        tested = ScoredRows.of(corpus, predictions).gold
        filled = {"test_rows": len(tested), "test_rows_hash": content_hash(tested)}
        return cls(
            record=record.model_copy(update=filled | {"seconds": 0.0}),  # so that the same inputs give the same bytes
            metrics=summarise(corpus, predictions, record),
            intervals=intervals(corpus, predictions),
            meta=corpus.meta,
            audit=audit,
            data_hash=content_hash(corpus.rows.filter(["id", "text", "split", "fold"]), pd.DataFrame(corpus.targets)),
            test_rows=len(tested),
            chance=rounded(chance(corpus.tasks, gold, headline.scores, record.metric)),
            breakdowns=break_down(corpus, headline),
        )

    def published_record(self, seconds: float) -> RunRecord:
        """Return the run record as results/ keeps it: with its intervals, and the time that training took."""
        return self.record.model_copy(update={"intervals": self.intervals, "seconds": seconds})

    def write(self, folder: Path) -> None:
        write_text(folder / FILE, self.model_dump_json())

    @classmethod
    def read(cls, folder: Path) -> Evaluation:
        return cls.model_validate_json((folder / FILE).read_bytes())
