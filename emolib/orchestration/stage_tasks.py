"""The DVC graph as Prefect tasks, one a stage."""

from collections import Counter
from concurrent.futures import wait
from functools import partial
from typing import Any

import httpx
from prefect import get_client, task
from prefect.cache_policies import NO_CACHE
from prefect.exceptions import CancelledRun, PrefectException
from prefect.runtime import flow_run
from prefect.states import State

from emolib.base.errors import EmolibError, TransientError
from emolib.base.privacy import Redactor, joined, shareable
from emolib.orchestration.logs import log, private, share
from emolib.workspace.run.executor import Build
from emolib.workspace.run.head_start import HeadStart

RETRY_SECONDS = [1.0, 4.0, 15.0]
POLL_SECONDS = 3
"""A run asks this often whether it has been cancelled."""


def is_transient(_task: Any, _run: Any, state: State) -> bool:
    return isinstance(state.data, TransientError)


@task(
    task_run_name="{name}",
    cache_policy=NO_CACHE,  # DVC is the cache
    persist_result=False,
    retries=len(RETRY_SECONDS),
    retry_delay_seconds=RETRY_SECONDS,
    retry_condition_fn=is_transient,
)
@private
def stage(build: Build, name: str) -> str:
    prefix = f"{name} | "
    redactor = Redactor()
    ahead = HeadStart.current
    try:
        if ahead and (status := ahead.follow(name, partial(share, redactor=redactor))):
            return status
        status = build.run(name, partial(log, prefix=prefix, redactor=redactor))
    except EmolibError as error:
        if redactor.exception:  # the message is then that of the exception, which may hold anything
            raise shareable(error, f"{redactor.exception}. `dvc repro {name}` shows its message.") from None
        raise
    if status != "up to date":
        log(status, prefix)
    return status


def run_all(build: Build) -> None:
    """Run each stage once those before it are done. A failure stops only what rests on it, and is raised at the end."""
    futures: dict[str, Any] = {}
    try:
        for name, before in build.plan.items():
            named: Any = stage.with_options(name=name.partition("@")[0])
            futures[name] = named.submit(build, name, wait_for=[futures[other] for other in before])
        while not _wait(futures, POLL_SECONDS):
            check_not_cancelled()
    finally:
        build.stop()
        _wait(futures, None)
    _summarise({name: future.wrapped_future.result() for name, future in futures.items()})


def _wait(futures: dict[str, Any], seconds: float | None) -> bool:
    """Prefect's own `wait` keeps time with an alarm signal, whose exception may land while a lock is held."""
    return not wait([future.wrapped_future for future in futures.values()], seconds).not_done


def check_not_cancelled() -> None:
    """A worker ends the runs that it started. One that was started by hand has to notice by itself."""
    try:
        with get_client(sync_client=True) as client:
            state = client.read_flow_run(flow_run.id).state
    except (httpx.HTTPError, PrefectException):  # hours of training need not end because the server restarts
        return
    if state and (state.is_cancelling() or state.is_cancelled()):
        raise CancelledRun("The run was cancelled.")


def _summarise(states: dict[str, State]) -> None:
    results = {name: state.result(raise_on_failure=False) for name, state in states.items() if state.is_final()}
    failures = {name: result for name, result in results.items() if isinstance(result, BaseException)}
    counts = Counter("failed" if name in failures else results.get(name, "skipped") for name in states)
    log(f"Stages: {', '.join(f'{count} {status}' for status, count in counts.items()) or 'none'}.")
    for error in failures.values():
        if not isinstance(error, EmolibError):
            raise error
    if failures:
        raise joined({f"{name} failed": error for name, error in failures.items()})
