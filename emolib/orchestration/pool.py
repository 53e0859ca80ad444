"""Handing trainings to the workers of a pool. Their results come back through DVC's remote and its run cache."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.exceptions import ObjectNotFound, PrefectException
from prefect.states import Cancelled

from emolib.base.errors import EmolibError
from emolib.orchestration.logs import tell
from emolib.orchestration.stage_tasks import LOOK_EVERY, check_not_cancelled, run_all
from emolib.workspace.dvc.pipeline import Pipeline
from emolib.workspace.run import recording, snapshots
from emolib.workspace.run.executor import Build

SILENCE = 120.0
"""Seconds without a sign of life after which a worker counts as lost."""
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
        if not (before := sorted({name for training in trainings for name in whole.plan[training]})):
            return
        run_all(upstream := Build(before))
        if not (missing := Pipeline().adopt(trainings)):
            return
        Pipeline().push(list(upstream.plan))
        with snapshots.shared(recording.files(whole, code=True)) as commit:
            tell(f"Trainings for the workers of {pool}: {len(missing)}.")
            failures = _see_through([_Errand(client, deployment, name, commit) for name in missing])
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


@dataclass
class _Errand:
    """One training, and the run that is to do it."""

    client: SyncPrefectClient
    deployment: UUID
    stage: str
    commit: str
    run: UUID | None = None
    attempts: int = 0
    touched: datetime | None = None
    heard: float = 0.0
    """When `touched` last changed, by this machine's clock."""

    def look(self) -> str | None:
        """None while it is under way, then "" if it is done, and else what went wrong."""
        if self.run is None:
            self.attempts, self.heard = self.attempts + 1, time.monotonic()
            given = {"stage": self.stage, "commit": self.commit, "pulse": SILENCE / 6}
            self.run = self.client.create_flow_run_from_deployment(
                self.deployment, parameters=given, name=self.stage
            ).id
        run = self.client.read_flow_run(self.run)
        assert run.state
        if run.state.is_final() and not run.state.is_crashed():
            return "" if run.state.is_completed() else (run.state.message or run.state.name or "It failed.")
        if run.state.is_scheduled() or run.updated != self.touched:
            self.touched, self.heard = run.updated, time.monotonic()
        if run.state.is_crashed() or time.monotonic() - self.heard > SILENCE:
            problem = run.state.message if run.state.is_crashed() else "Its worker fell silent."
            self.call_off()
            if self.attempts == ATTEMPTS:
                return f"{problem} It was tried {ATTEMPTS} times."
            tell(f"{self.stage}: {problem} Handing it out again.")
        return None

    def call_off(self) -> None:
        """A worker that is still there notices, and stops."""
        if self.run:
            with suppress(PrefectException):
                self.client.set_flow_run_state(self.run, Cancelled())
        self.run = None


def _see_through(errands: list[_Errand]) -> dict[str, str]:
    """Wait for all to end. Returns what went wrong, by stage."""
    failures: dict[str, str] = {}
    try:
        while errands:
            for errand in list(errands):
                if (problem := errand.look()) is not None:
                    errands.remove(errand)
                    failures |= {errand.stage: problem} if problem else {}
                    tell(f"{errand.stage} {'failed' if problem else 'was built by a worker'}.")
            check_not_cancelled()
            time.sleep(LOOK_EVERY * bool(errands))
    finally:
        for errand in errands:
            errand.call_off()
    return failures
