"""Serving the pipeline on a schedule, with no work pool or worker."""

import hashlib
import re
from pathlib import Path
from typing import Any, cast

from prefect import Flow, serve
from prefect.client.schemas.objects import ConcurrencyLimitConfig, ConcurrencyLimitStrategy
from prefect.client.schemas.schedules import CronSchedule
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron, Schedule

from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.orchestration.server import connected
from emolib.workspace import paths


def parse_schedule(cron: str, timezone: str | None) -> Schedule:
    try:
        schedule = Cron(cron, timezone=timezone)
    except ValueError:
        raise EmolibError(f'{cron!r} is not a cron schedule. "0 2 * * *" is every night at two.') from None
    try:
        CronSchedule(cron=cron, timezone=timezone)
    except ValueError:
        raise EmolibError(f"{timezone!r} is not a time zone. Name one as in Europe/Paris.") from None
    return schedule


def deployment_name(root: Path) -> str:
    """Each workspace gets a name of its own, since several may share a server."""
    return f"{re.sub(r'[^a-zA-Z0-9]+', '-', root.name)}-{hashlib.sha256(bytes(root)).hexdigest()[:6]}"


def serve_flow(pipeline: Flow, schedule: Schedule, parameters: dict[str, Any]) -> None:
    """Serve until interrupted. A run that falls due while another is under way is dropped, so that none pile up."""
    with connected(lasting=True) as url:
        deployment = pipeline.to_deployment(
            deployment_name(paths.enter()),
            schedule=schedule,
            parameters=parameters,
            concurrency_limit=ConcurrencyLimitConfig(limit=1, collision_strategy=ConcurrencyLimitStrategy.CANCEL_NEW),
        )
        say(f'Running the pipeline at "{schedule.cron}" ({schedule.timezone or "UTC"}) until Ctrl-C.')
        say(f"Runs, logs and artifacts: {url.removesuffix('/api')}")
        serve(cast(RunnerDeployment, deployment), print_starting_message=False)
