"""Schedules that really fire, on a server on loopback."""

import json
import signal
from pathlib import Path

import pytest
from prefect.client.schemas.filters import ArtifactFilter, DeploymentFilter, FlowRunFilter

from emolib.base.errors import EmolibError
from emolib.orchestration.schedule import deployment_name, parse_schedule
from emolib.workspace import git
from tests import versions
from tests.flows.conftest import until
from tests.versions import EXPERIMENT

OFTEN = "* * * * * */5"
"""A sixth field counts seconds."""


def first_finished(client, name):
    deployment = DeploymentFilter(name={"any_": [name]})
    ended = FlowRunFilter(state={"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}})
    runs = until(
        lambda: client.read_flow_runs(deployment_filter=deployment, flow_run_filter=ended, sort="START_TIME_ASC")
    )
    assert runs[0].state.is_completed() and runs[0].auto_scheduled, runs[0].state
    return runs[0]


def test_a_worker_runs_the_deployed_schedule(workspace, prefect_api, background, tmp_path, monkeypatch):
    versions.set_up(workspace)
    Path("prefect.yaml").write_text(Path("prefect.yaml").read_text().replace("0 3 * * *", OFTEN))
    assert background.start("prefect", "work-pool", "create", "emolib", "--type", "process").wait() == 0
    assert background.start("prefect", "--no-prompt", "deploy", "--all").wait() == 0
    assert len(prefect_api.read_deployments()) >= Path("prefect.yaml").read_text().count("entrypoint")
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        background.start("prefect", "worker", "start", "--pool", "emolib")

    run = first_finished(prefect_api, "pipeline")
    prefect_api.delete_deployment(run.deployment_id)
    artifacts = prefect_api.read_artifacts(artifact_filter=ArtifactFilter(flow_run_id={"any_": [run.id]}))
    published = {artifact.key: artifact.data for artifact in artifacts}
    figure = {"experiment": EXPERIMENT, "variant": "linear", "metric": "macro_f1"}
    assert figure | {"value": workspace.metrics(EXPERIMENT)["linear"]["macro_f1"]} in json.loads(published["metrics"])
    assert "300 added" in published["diff"]
    assert git.show(git.resolve("accepted"), Path(f"results/metrics/{EXPERIMENT}.json"))
    assert Path("data/report/index.html").exists()


def test_emolib_schedule_records_and_pauses_its_schedule_when_it_ends(workspace, prefect_api, background):
    versions.set_up(workspace)
    versions.reproduce(workspace, "suspect", "report")
    serving = background.start("emolib", "schedule", "--cron", OFTEN)
    run = first_finished(prefect_api, deployment_name(workspace.root.resolve()))
    serving.send_signal(signal.SIGTERM)
    serving.wait(120)
    assert prefect_api.read_deployment(run.deployment_id).paused
    assert git.resolve("accepted") == git.head() and "Traceback" not in background.output(serving)


@pytest.mark.parametrize(("cron", "zone", "problem"), [("nightly", "UTC", "cron"), ("0 2 * * *", "Paris", "time zone")])
def test_a_bad_schedule_is_refused(cron, zone, problem):
    with pytest.raises(EmolibError, match=f"is not a {problem}"):
        parse_schedule(cron, zone)
