from typing import Annotated

import typer

from emolib.cli.commands.diff import MinDrop


def command(
    stages: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[STAGE]...", help="Only these and what they rest on: `train@NAME`, `train`, `training`."
        ),
    ] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Commit what was built, and `dvc push` it if there is a remote.")
    ] = False,
    gate: Annotated[
        bool, typer.Option("--gate", help="Record, and accept the version or fail if it is a regression.")
    ] = False,
    min_drop: MinDrop = 0.0,
    pool: Annotated[str | None, typer.Option(help="A Prefect work pool whose workers do the trainings.")] = None,
) -> None:
    """Run the pipeline as a Prefect flow. No server has to be set up."""
    from emolib.cli import launch

    launch.run_pipeline(stages or (), record=record, gate=gate, min_drop=min_drop, pool=pool)
