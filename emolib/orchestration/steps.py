"""The steps that flows chain. Every workspace has a copy of flows/, so these names and arguments stay as they are.

Example:
    >>> @prefect.flow(persist_result=False)
    ... @steps.private
    ... def retrain() -> None:
    ...     with steps.workspace():
    ...         steps.record(steps.build(["training"]))
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.orchestration.artifacts import publish, run_before
from emolib.orchestration.logs import log, private, share, stderr_logged
from emolib.orchestration.pool import train_on
from emolib.orchestration.scoring import plan_shards, score_file, score_shards
from emolib.orchestration.stage_tasks import RETRY_SECONDS, is_transient, run_all
from emolib.orchestration.worker import heartbeat, pull_inputs, push_outputs
from emolib.stage_table import GROUPS
from emolib.workspace import lock, paths
from emolib.workspace.add import originals
from emolib.workspace.add.crawl import CrawlRequest, collect
from emolib.workspace.dvc import commands
from emolib.workspace.history.gate import GateDecision, judge
from emolib.workspace.run import recording
from emolib.workspace.run.executor import Build
from emolib.workspace.run.head_start import HeadStart
from emolib.workspace.run.snapshots import entered as snapshot

__all__ = [  # noqa: RUF022 (in the order of a run)
    "EmolibError", "GROUPS", "private", "log",
    "workspace", "run_before", "crawl", "take_in", "train_on", "build", "judge", "record", "publish", "push", "enforce",
    "heartbeat", "snapshot", "pull_inputs", "push_outputs",
    "score_file", "plan_shards", "score_shards",
]  # fmt: skip

CRAWL_RETRY_SECONDS = [60.0, 600.0]
"""A retry resumes the crawl, and waits out any rate limit first."""


@contextmanager
def workspace() -> Iterator[None]:
    """Change into the root of the workspace that holds the current folder, and keep other runs out of it."""
    paths.enter()
    with lock.held(log):
        yield


def crawl(**options: Any) -> int:
    """Collect posts into inputs/, and return how many are new. The arguments are the options of `emolib crawl`."""
    parsed = parse(CrawlRequest, options, "crawl")
    paths.enter()
    return _collect(parsed)


def take_in() -> None:
    """Put the new versions of added files under DVC. One that is refused leaves its corpus as it is."""
    if HeadStart.current:
        for line in HeadStart.current.taken_in.splitlines():
            share(line)
        return
    with stderr_logged():
        originals.take_in_changed()


def build(stages: Sequence[str] = ()) -> Build:
    """Bring those stages and what they rest on up to date, a task a stage. By default that is all of them."""
    planned = HeadStart.current.build if HeadStart.current else Build(stages)
    run_all(planned)
    return planned


def record(built: Build, decision: GateDecision | None = None) -> None:
    """Commit what `build` has built, together with what `judge` has ruled on it."""
    with stderr_logged():
        commit = recording.commit(built, decision)
    log(f"Recorded as {commit}." if commit else "Nothing new to record.")


def push(built: Build) -> None:
    """Push what `build` has built, if DVC has a remote."""
    if built.pipeline.remote:
        _push(built)


def enforce(decision: GateDecision) -> None:
    """Fail the run if `judge` has refused the version."""
    decision.enforce()
    log("This version is accepted.")


@task(
    name="collect",
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=len(CRAWL_RETRY_SECONDS),
    retry_delay_seconds=CRAWL_RETRY_SECONDS,
    retry_condition_fn=is_transient,
)
@private
def _collect(request: CrawlRequest) -> int:
    return collect(request, log).posts


@task(
    name="push",
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=len(RETRY_SECONDS),
    retry_delay_seconds=RETRY_SECONDS,
)
@private
def _push(built: Build) -> None:
    commands.run("push")
    restricted = ", ".join(recording.restricted_sources(built.params))
    warning = f" It holds {restricted}: keep it private." if restricted else ""
    log(f"Pushed to {built.pipeline.remote}.{warning}")
