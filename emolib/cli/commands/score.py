from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from emolib.cli import options


def command(
    model: options.Model,
    folder: Annotated[Path, typer.Argument(help="A folder of tables.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder that gets one file for each.")],
    format: Annotated[str, typer.Option(help="csv, tsv, jsonl, parquet or xlsx.")] = "csv",
    text: options.Text = None,
    variant: options.Variant = None,
    rev: options.Rev = None,
    address: Annotated[str | None, typer.Option(help="A Dask scheduler, whose workers do the scoring.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="How many files to score at once here.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also replace files that are no earlier outputs, or were edited.")
    ] = False,
) -> None:
    """Score a folder of tables on every core. A rerun does only what is missing."""
    from emolib.cli import launch
    from emolib.corpora.user_table.columns import Roles
    from emolib.prediction import shards
    from emolib.workspace.history import models

    saved = models.find(model, rev)
    if address is None:
        scoring = shards.ScoringConfig.of(saved.folder, saved.load(variant), Roles(text=text))
        planned = shards.plan(folder, output, f".{format}", scoring, force)
        shards.score_missing(planned, output, partial(shards.on_this_machine, workers=workers))
        return
    launch.run_flow(
        "score_folder",
        "score_folder",
        model=str(saved.folder.resolve()) if saved.folder == Path(model).expanduser() else model,
        folder=folder.resolve(),
        output=output.resolve(),
        format=format,
        text=text,
        variant=variant,
        rev=rev,
        address=address,
        workers=workers,
        force=force,
    )
