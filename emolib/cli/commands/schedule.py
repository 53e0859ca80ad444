from typing import Annotated

import typer

from emolib.cli.commands.diff import MinDrop


def command(
    cron: Annotated[str, typer.Option(help='When to run: "0 2 * * *" is every night at two.')],
    timezone: Annotated[str, typer.Option(help="The time zone of --cron, such as Europe/Paris.")] = "UTC",
    gate: Annotated[bool, typer.Option(help="Accept each version, or fail its run if it is a regression.")] = True,
    min_drop: MinDrop = 0.0,
) -> None:
    """Run and record the pipeline on a schedule. It lasts for as long as this command runs."""
    from emolib.cli import launch
    from emolib.workspace import params

    pipeline = launch.load("pipeline", console="INFO").pipeline

    from emolib.orchestration import schedule  # only now, since Prefect reads its log level when it is imported

    when = schedule.parse_schedule(cron, timezone)
    params.params()  # a mistake there is better found now than at night
    schedule.serve_flow(pipeline, when, {"record": True, "gate": gate, "min_drop": min_drop})
