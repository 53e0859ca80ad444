"""`emolib run` without a server builds while one starts, and starts none when it has nothing to do."""

import os
import urllib.request
from pathlib import Path

import pytest

from emolib.base.errors import EmolibError
from emolib.cli import launch
from emolib.orchestration import server, stage_tasks
from emolib.workspace.run import head_start
from emolib.workspace.run.selection import idle_stages
from flows.pipeline import pipeline
from tests.flows.conftest import until
from tests.flows.test_stages import graph, logs, ran


def test_the_flow_takes_over_what_was_built_before_it_began(workspace, prefect_api, monkeypatch, capsys):
    monkeypatch.setattr(stage_tasks, "stage", stage_tasks.stage.with_options(retry_delay_seconds=0.01))
    graph(fetch=["flaky"], ingest=["good", "fetch"], parse=["good"], merge=["bad", "parse"], mine=["good", "merge"])
    with head_start.begun(()):
        until(lambda: Path("ran.txt").exists() and ran() == ["fetch", "merge", "parse"])
        state = pipeline(return_state=True)
    assert state.is_failed() and state.message.endswith("merge failed: row 7 has no label")
    assert ran() == ["fetch", "fetch", "fetch", "ingest", "merge", "parse"]
    until(lambda: any(log.message == "hello from parse" and log.task_run_id for log in logs(prefect_api, state)))
    assert capsys.readouterr().err.count("parse | hello from parse") == 1


def test_only_a_run_with_nothing_to_build_or_publish_does_without_prefect(workspace, prefect_api, monkeypatch):
    def starts_prefect(**options):
        def refuse(*_, **__):
            raise EmolibError("Prefect")

        with monkeypatch.context() as patch:
            patch.delenv("PREFECT_API_URL")
            patch.setattr(launch, "run_flow", refuse)
            try:
                launch.run_pipeline((), **{"record": False, "gate": False, "min_drop": 0, "pool": None} | options)
            except EmolibError as error:
                return str(error) == "Prefect"
        return False

    graph(fetch=["good"], parse=["good"])
    assert idle_stages(()) is None
    pipeline()
    assert not starts_prefect() and starts_prefect(record=True) and starts_prefect(gate=True)
    Path("flows/pipeline.py").write_text("# A flow of my own may do anything.")
    assert starts_prefect()
    Path("parse").unlink()
    assert idle_stages(()) is None and idle_stages(["fetch"]) == ["fetch"]
    Path("results/metrics").mkdir(parents=True)
    Path("results/metrics/unpublished.json").write_text("{}")
    assert idle_stages(["fetch"]) is None


@pytest.mark.parametrize("system", [{}, {"https": "http://127.0.0.1:3128"}])
def test_the_systems_proxies_still_hold_for_all_but_our_server(monkeypatch, system):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(urllib.request, "getproxies", lambda: urllib.request.getproxies_environment() or system)
    server._bypass_proxies()
    assert urllib.request.getproxies() == (system and system | {"no": server.HOST})
