"""The artifacts that a run leaves in Prefect: its metrics, and its diff against the run before."""

from prefect.artifacts import create_markdown_artifact, create_table_artifact

from emolib.orchestration.logs import log
from emolib.reporting.diff import as_markdown
from emolib.workspace.history import versions
from emolib.workspace.history.diff import compare
from emolib.workspace.history.versions import Version
from emolib.workspace.paths import LAST_RUN


def run_before() -> Version:
    """Return what the last run left, recorded or not. Before any run, that is the last commit."""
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
            log(f"{name} is {experiment.verdict} than in {before.name}.")
    versions.keep_copy(LAST_RUN)
