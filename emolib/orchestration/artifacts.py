"""What follows a build: artifacts in Prefect, and the push to DVC's remote."""

from prefect import task
from prefect.artifacts import create_markdown_artifact, create_table_artifact
from prefect.cache_policies import NO_CACHE

from emolib.orchestration.logs import private, tell
from emolib.orchestration.stage_tasks import RETRY_SECONDS
from emolib.reporting.diff import as_markdown
from emolib.workspace import paths
from emolib.workspace.dvc import commands
from emolib.workspace.history import versions
from emolib.workspace.history.diff import compare
from emolib.workspace.history.versions import Version
from emolib.workspace.run import recording
from emolib.workspace.run.executor import Build

LAST_RUN = paths.STATE / "last-run"


def run_before() -> Version:
    """What the last run left, recorded or not. Before any has, the last commit."""
    return Version("the run before", folder=LAST_RUN) if LAST_RUN.is_dir() else Version.at("HEAD")


def publish(before: Version) -> None:
    """Publish the metrics and the diff. Neither holds a row's text or id, since the server may be someone else's."""
    diff = compare(before, Version("this run"), examples=0)
    figures = [
        {"experiment": name, "variant": variant, "metric": metric, "value": shift.new}
        for name, experiment in diff.experiments.items()
        for variant, metrics in experiment.metrics.items()
        for metric, shift in metrics.items()
        if shift.new is not None
    ]
    create_table_artifact(figures, key="metrics", description="Each experiment's test metrics.")
    create_markdown_artifact(as_markdown(diff), key="diff", description="What changed since the run before.")
    for name, experiment in diff.experiments.items():
        if experiment.verdict in ("better", "worse"):
            tell(f"{name} is {experiment.verdict} than in {before.name}.")
    versions.keep_copy(LAST_RUN)


@task(cache_policy=NO_CACHE, persist_result=False, retries=len(RETRY_SECONDS), retry_delay_seconds=RETRY_SECONDS)
@private
def push(build: Build) -> None:
    commands.run("push")
    restricted = ", ".join(recording.restricted_sources(build.params))
    tell(f"Pushed to {build.pipeline.remote}." + (f" It holds {restricted}: keep it private." if restricted else ""))
