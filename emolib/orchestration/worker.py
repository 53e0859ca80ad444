"""What a pool's worker does around the one stage that it builds."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import httpx
from prefect import get_client
from prefect.exceptions import PrefectException
from prefect.runtime import flow_run

from emolib.workspace.dvc.pipeline import Pipeline


@contextmanager
def heartbeat(seconds: float) -> Iterator[None]:
    """Keep touching the run. Prefect would show the run of a machine that has died as running for ever."""
    ended = threading.Event()
    client = get_client(sync_client=True)

    def beat(run: str, name: str) -> None:
        while not ended.wait(seconds):
            with suppress(httpx.HTTPError, PrefectException):
                client.update_flow_run(run, name=name)  # type: ignore[arg-type]

    threading.Thread(target=beat, args=(flow_run.id, flow_run.name), daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def pull_inputs(stage: str) -> None:
    """Pull the outputs of the stages that this one rests on from DVC's remote."""
    pipeline = Pipeline()
    pipeline.pull([name for name in pipeline.plan([stage]) if name != stage])


def push_outputs(stage: str) -> None:
    """Push a stage's outputs, and its entry in the run cache."""
    Pipeline().push([stage])
