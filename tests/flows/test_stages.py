"""How the flow runs a graph, on stages that only note when they ran."""

import json
from pathlib import Path

import pytest
from prefect.client.schemas.filters import FlowRunFilter, LogFilter

from emolib.base.errors import EmolibError
from emolib.orchestration import stage_tasks
from emolib.stage_table import GROUPS
from emolib.workspace import git, params, paths
from emolib.workspace.run import resources
from emolib.workspace.run.resources import Allocation, allocation_for
from emolib.workspace.run.selection import select
from flows import pipeline as flows
from tests.flows.conftest import until
from tests.versions import SLOTS

SCRIPT = """
import os, pathlib, sys, time
name, behaviour = sys.argv[1:]
with open("ran.txt", "a") as log:
    print(name, file=log)
print("hello from", name, flush=True)
if behaviour == "bad":
    sys.exit("row 7 has no label")
if behaviour == "flaky" and open("ran.txt").read().count(name) < 3:
    sys.exit(75)
while behaviour == "meet" and len(open("ran.txt").readlines()) < 2 and time.process_time() < 30:
    time.sleep(0.01)
pathlib.Path(name).write_text(os.environ["OMP_NUM_THREADS"] + " " + str(len(open("ran.txt").readlines())))
"""


def graph(**stages):
    """Each stage's behaviour, then the stages before it."""
    Path("toy.py").write_text(SCRIPT)
    bodies = {
        name: {"cmd": f"python toy.py {name} {behaviour}", "deps": ["toy.py", *before], "outs": [name]}
        for name, (behaviour, *before) in stages.items()
    }
    paths.PIPELINE.write_text(json.dumps({"stages": bodies}))


def ran():
    return sorted(Path("ran.txt").read_text().split())


def test_a_failure_stops_only_what_rests_on_it_and_only_a_download_is_retried(workspace, prefect_api, monkeypatch):
    monkeypatch.setattr(stage_tasks, "stage", stage_tasks.stage.with_options(retry_delay_seconds=0.01))
    graph(fetch=["flaky"], ingest=["bad", "fetch"], preprocess=["good", "ingest"], parse=["good", "fetch"])
    state = flows.pipeline(record=True, return_state=True)
    assert state.is_failed() and state.message.endswith("ingest failed: row 7 has no label")
    assert ran() == ["fetch", "fetch", "fetch", "ingest", "parse"]
    assert len(git.run("log", "--oneline").splitlines()) == 1

    run = FlowRunFilter(id={"any_": [state.state_details.flow_run_id]})
    until(lambda: len(prefect_api.read_task_runs(flow_run_filter=run)) == 4)
    until(
        lambda: any(
            "Finished in state Failed" in log.message and not log.task_run_id for log in logs(prefect_api, state)
        )
    )
    assert any(log.message == "hello from parse" and log.task_run_id for log in logs(prefect_api, state))
    assert not any("Traceback" in log.message for log in logs(prefect_api, state))


def logs(client, state):
    return client.read_logs(LogFilter(flow_run_id={"any_": [state.state_details.flow_run_id]}))


def test_independent_stages_run_side_by_side_and_fresh_ones_not_at_all(workspace, prefect_api, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    graph(fetch=["meet"], parse=["meet"], merge=["good", "parse"])
    flows.pipeline(["fetch", "parse"])
    assert [Path(name).read_text() for name in ("fetch", "parse")] == ["1 2", "1 2"]
    flows.lexicons()
    assert ran() == ["fetch", "merge", "parse"]


def test_the_named_flows_cover_every_verb_and_an_unknown_stage_is_refused(workspace):
    verbs = list(params.load(paths.PIPELINE.read_text())["stages"])
    assert sorted(verb for group in GROUPS.values() for verb in group) == sorted(verbs)
    assert [getattr(flows, name).name for name in GROUPS] == list(GROUPS)
    names = ["ingest@a", "train@a", "train@b", "evaluate@a"]
    assert select(["train@b", "ingest"], names) == ["ingest@a", "train@b"]
    assert select(["training"], names) == names[1:]
    with pytest.raises(EmolibError, match="No stage is named 'train@c'"):
        select(["train@c"], names)


def test_shares_follow_from_params_and_one_stage_at_a_time_has_the_gpu(workspace):
    neural = {"method": "edl", "corpus": "c", **SLOTS, "features": "f", "targets": "t"}
    workspace.set(
        corpora={"c": {"reader": "isear", "path": "inputs/c"}},
        features={"f": {"corpus": "c", "vectors": "inputs/v", "knowledge": "data/raw/none", "build": {}}},
        targets={"t": {"corpus": "c", "lexicon": "none", "enhancers": {"onehot": {}}}},
        experiments={
            "one": {"method": "linear", "corpus": "c", **SLOTS},
            "many": {"method": "linear", "corpus": "c", **SLOTS, "seeds": list(range(6))},
            "gpu": neural | {"training": {"device": "cuda"}},
        },
    )
    found = [allocation_for(name, params.params(), 6) for name in ("ingest@c", "train@one", "train@many", "train@gpu")]
    assert found == [Allocation(1), Allocation(2), Allocation(6), Allocation(2, gpu=True)]
    machine = resources.ResourcePool(6)
    with machine.acquire(found[3]):
        assert [machine.has_free(share) for share in found] == [True, True, False, False]
    assert all(map(machine.has_free, found))
