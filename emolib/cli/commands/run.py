from typing import Annotated

import typer


def command(
    stages: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[STAGE]...", help="Only these and what they rest on: `train@NAME`, `train`, `training`."
        ),
    ] = None,
) -> None:
    """Run the pipeline as a Prefect flow. No server has to be set up."""
    from emolib.workspace import launch

    launch.run_flow("pipeline", "pipeline", stages=stages)
