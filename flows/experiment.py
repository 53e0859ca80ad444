"""What a worker does for `emolib run --pool`: one training, in a clone of its own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import httpx
from prefect import flow, get_client
from prefect.exceptions import PrefectException
from prefect.runtime import flow_run

from emolib.orchestration.logs import private, tell
from emolib.orchestration.stage_tasks import run_all
from emolib.workspace import lock, paths
from emolib.workspace.dvc.pipeline import Pipeline
from emolib.workspace.run import snapshots
from emolib.workspace.run.executor import Build


@flow(persist_result=False)
@private
def experiment(stage: str, commit: str, pulse: float) -> None:
    """Pull what a stage rests on, build it, and push it with its entry in the run cache.

    Args:
        stage: Such as train@NAME.
        commit: The snapshot to build.
        pulse: Seconds between signs of life.
    """
    paths.enter()
    with _alive(pulse), lock.held(tell), snapshots.entered(commit):
        pipeline = Pipeline()
        pipeline.pull([name for name in pipeline.plan([stage]) if name != stage])
        run_all(Build([stage]))
        Pipeline().push([stage])


@contextmanager
def _alive(seconds: float) -> Iterator[None]:
    """Keep touching the run. Prefect would show the run of a machine that has died as running for ever."""
    ended, client, run, name = threading.Event(), get_client(sync_client=True), flow_run.id, flow_run.name

    def beat() -> None:
        while not ended.wait(seconds):
            with suppress(httpx.HTTPError, PrefectException):
                client.update_flow_run(run, name=name)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
