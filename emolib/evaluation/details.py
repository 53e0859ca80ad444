"""All that is said about an experiment, in one file that needs neither its corpus nor its predictions."""

from __future__ import annotations

from pathlib import Path

from emolib.base.files import write_text
from emolib.base.settings import Settings
from emolib.corpora.audit import Audit
from emolib.corpus import Corpus, Meta
from emolib.evaluation.breakdown import Breakdown, break_down
from emolib.evaluation.chance import chance
from emolib.evaluation.summary import Intervals, Summary, intervals, rounded, summarise
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord

FILE = "evaluation.json"


class Result(Settings):
    """An experiment's figures. Those published under results/ have no intervals."""

    record: RunRecord
    metrics: Summary
    intervals: Intervals = {}


class Evaluation(Result):
    """It quotes the corpus, so it stays out of git."""

    meta: Meta
    audit: Audit
    test_rows: int
    chance: float | None = None
    """The headline metric of a guess that does not read the texts."""
    breakdowns: tuple[Breakdown, ...]
    """Of the headline variant."""

    @classmethod
    def of(cls, corpus: Corpus, audit: Audit, predictions: Predictions, record: RunRecord) -> Evaluation:
        headline = predictions.variant(record.headline)
        gold = corpus.targets[headline.rows_in(corpus.rows["id"])]
        return cls(
            record=record.model_copy(update={"seconds": 0.0}),  # so that the same inputs give the same bytes
            metrics=summarise(corpus, predictions, record),
            intervals=intervals(corpus, predictions),
            meta=corpus.meta,
            audit=audit,
            test_rows=predictions.table["id"].nunique(),
            chance=rounded(chance(corpus.tasks, gold, headline.scores, record.metric)),
            breakdowns=break_down(corpus, headline),
        )

    def write(self, folder: Path) -> None:
        write_text(folder / FILE, self.model_dump_json())

    @classmethod
    def read(cls, folder: Path) -> Evaluation:
        return cls.model_validate_json((folder / FILE).read_bytes())
