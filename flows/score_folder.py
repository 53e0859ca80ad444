"""Scoring a folder of tables on this machine's cores or on Dask."""

from pathlib import Path

from prefect import flow

from emolib.orchestration import steps


@flow(persist_result=False)
@steps.private
def score_folder(
    model: str,
    folder: Path,
    output: Path,
    format: str = "csv",
    text: str | None = None,
    variant: str | None = None,
    rev: str | None = "accepted",
    address: str | None = None,
    workers: int | None = None,
    force: bool = False,
) -> int:
    """Score each table of a folder that has not been scored with this model. Returns the number of rows scored.

    Args:
        model: An experiment's name, or a saved model's folder.
        folder: What to score.
        output: The folder that gets one file for each.
        format: csv, tsv, jsonl, parquet or xlsx.
        text: The column of texts, if it cannot be told.
        variant: Another variant that the experiment saved.
        rev: The git revision whose model to use, or none for the working tree's.
        address: A Dask scheduler whose workers see the same paths. By default this machine does the work.
        workers: The processes on this machine. By default one for each core.
        force: Whether to replace files that are no earlier outputs.
    """
    shards = steps.plan_shards(model, folder, output, format=format, text=text, variant=variant, rev=rev, force=force)
    return steps.score_shards(shards, output, address=address, workers=workers)
