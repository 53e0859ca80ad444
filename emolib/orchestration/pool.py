"""Handing trainings to the workers of a pool. Their results come back through DVC's remote and its run cache."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.exceptions import ObjectNotFound, PrefectException
from prefect.states import Cancelled

from emolib.base.errors import EmolibError
from emolib.orchestration.logs import log
from emolib.orchestration.stage_tasks import POLL_SECONDS, check_not_cancelled, run_all
from emolib.workspace.dvc.pipeline import Pipeline
from emolib.workspace.run import recording, snapshots
from emolib.workspace.run.executor import Build

HEARTBEAT_TIMEOUT = 120.0
"""A worker counts as lost after so many seconds without a sign of life."""
ATTEMPTS = 3
START_WORKER = "EMOLIB_CLONE=$PWD prefect worker start --pool {} --type process --limit 1"


def train_on(pool: str, stages: Sequence[str]) -> None:
    """Build here what the trainings among `stages` rest on, and have the pool do those that are out of date."""
    whole = Build(stages)
    if not whole.pipeline.remote:
        raise EmolibError("Workers share their results through a DVC remote. Add one: `dvc remote add --default`.")
    with get_client(sync_client=True) as client:
        deployment = _deploy(client, pool)
        trainings = [name for name in whole.plan if name.startswith("train@")]
        if not trainings:
            return
        upstream = Build(sorted({name for training in trainings for name in whole.plan[training]}))
        run_all(upstream)
        missing = Pipeline().adopt(trainings)
        if not missing:
            return
        Pipeline().push(list(upstream.plan))
        with snapshots.shared(recording.files(whole, code=True)) as commit:
            log(f"Trainings for the workers of {pool}: {len(missing)}.")
            failures = _wait_for([RemoteJob(client, deployment, name, commit) for name in missing])
    for name in Pipeline().adopt([name for name in missing if name not in failures]):
        failures[name] = "Its worker built it from other inputs, or pushed it to another remote."
    if failures:
        raise EmolibError("\n".join(f"{name} failed: {problem}" for name, problem in failures.items()))


def _deploy(client: SyncPrefectClient, pool: str) -> UUID:
    try:
        client.read_work_pool(pool)
    except ObjectNotFound:
        raise EmolibError(
            f"Prefect has no work pool named {pool}. Set PREFECT_API_URL to one server on every machine, "
            f"and in each clone run: {START_WORKER.format(pool)}"
        ) from None
    return client.create_deployment(
        client.create_flow_from_name("experiment"),
        name=pool,
        work_pool_name=pool,
        entrypoint="flows/experiment.py:experiment",
        pull_steps=[{"prefect.deployments.steps.set_working_directory": {"directory": "{{ $EMOLIB_CLONE }}"}}],
        enforce_parameter_schema=False,
    )


class RemoteJob:
    """One training, and the flow run in which a worker is to do it."""

    def __init__(self, client: SyncPrefectClient, deployment: UUID, stage: str, commit: str) -> None:
        self.stage = stage
        self.failure: str | None = None
        self._client = client
        self._deployment = deployment
        self._parameters = {"stage": stage, "commit": commit, "pulse": HEARTBEAT_TIMEOUT / 6}
        self._attempts = 0
        self._run: UUID | None = None
        self._updated: datetime | None = None
        self._last_heartbeat = 0.0  # when `_updated` last changed, by this machine's clock

    def poll(self) -> bool:
        """Submit the job if no worker has it, and return whether it has ended."""
        run = self._client.read_flow_run(self._run or self._submit())
        state = run.state
        assert state
        if state.is_crashed():
            return self._retry(state.message)
        if state.is_final():
            if not state.is_completed():
                self.failure = state.message or state.name or "It failed."
            return True
        if state.is_scheduled() or run.updated != self._updated:
            self._updated = run.updated
            self._last_heartbeat = time.monotonic()
        if time.monotonic() - self._last_heartbeat > HEARTBEAT_TIMEOUT:
            return self._retry("Its worker fell silent.")
        return False

    def cancel(self) -> None:
        """A worker that is still there notices, and stops."""
        if self._run:
            with suppress(PrefectException):
                self._client.set_flow_run_state(self._run, Cancelled())
        self._run = None

    def _submit(self) -> UUID:
        self._attempts += 1
        self._last_heartbeat = time.monotonic()
        run = self._client.create_flow_run_from_deployment(
            self._deployment, parameters=self._parameters, name=self.stage
        )
        self._run = run.id
        return run.id

    def _retry(self, problem: str | None) -> bool:
        """Give up this attempt, and return whether it was the last."""
        self.cancel()
        if self._attempts == ATTEMPTS:
            self.failure = f"{problem} It was tried {ATTEMPTS} times."
            return True
        log(f"{self.stage}: {problem} Handing it out again.")
        return False


def _wait_for(jobs: list[RemoteJob]) -> dict[str, str]:
    """Wait for all jobs to end, and return what went wrong, by stage."""
    pending = list(jobs)
    try:
        while pending:
            for job in list(pending):
                if job.poll():
                    pending.remove(job)
                    log(f"{job.stage} {'failed' if job.failure else 'was built by a worker'}.")
            check_not_cancelled()
            if pending:
                time.sleep(POLL_SECONDS)
    finally:
        for job in pending:
            job.cancel()
    return {job.stage: job.failure for job in jobs if job.failure}
