"""Bulk scoring, by default with the accepted model, which a retraining does not disturb."""

from pathlib import Path

from prefect import flow

from emolib.corpora.user_table.columns import Roles
from emolib.orchestration.logs import private, relayed
from emolib.prediction.bulk import score_file
from emolib.prediction.model import Model
from emolib.prediction.source import Source
from emolib.tables import Layout
from emolib.workspace.history import models
from emolib.workspace.history.accepted import ACCEPTED


@flow(persist_result=False)
@private
def score(
    model: str, file: Path, output: Path, text: str | None = None, rev: str | None = ACCEPTED, force: bool = False
) -> int:
    """Score a table or a folder of saved posts, as `emolib predict` does. Returns the number of rows.

    Args:
        model: An experiment's name.
        file: What to score.
        output: A .csv, .tsv, .jsonl, .parquet or .xlsx file.
        text: The column of texts, if it cannot be told.
        rev: The git revision whose model to use, or none for the working tree's.
        force: Whether to replace a file that is no earlier output.
    """
    with relayed():
        saved = models.find(model, rev)
        loaded = Model.load(saved.folder)
        source = Source.open(file, Layout(), Roles(text=text), saved.columns, loaded.card)
        return score_file(loaded, source, output, force=force).rows
