"""Bulk scoring, by default with the accepted model, which a retraining does not disturb."""

from pathlib import Path

from prefect import flow

from emolib.orchestration import steps


@flow(persist_result=False)
@steps.private
def score(
    model: str, file: Path, output: Path, text: str | None = None, rev: str | None = "accepted", force: bool = False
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
    return steps.score_file(model, file, output, text=text, rev=rev, force=force)
