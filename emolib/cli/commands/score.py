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
    address: Annotated[str | None, typer.Option(help="A Dask scheduler, in place of a local cluster.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="The local cluster's processes.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Also replace files that are no earlier outputs.")] = False,
) -> None:
    """Score a folder of tables on Dask. A rerun does only what is missing."""
    from emolib.cli import launch
    from emolib.workspace.history import models

    saved = models.find(model, rev)  # here, since the flow waits for a server and starts from the workspace's root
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
