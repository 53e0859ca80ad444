"""After each mishap no process is left, nothing wrong is up to date, and the next run gives the undisturbed metrics."""

import errno
import os
import shutil
from contextlib import chdir, suppress
from pathlib import Path

import psutil
import pytest
from prefect.client.schemas.filters import FlowRunFilter
from prefect.states import Cancelling

from emolib.base.errors import EmolibError
from emolib.base.files import files_under
from emolib.workspace import params, paths
from emolib.workspace.dvc.artifacts import Lock
from emolib.workspace.paths import LOCK
from emolib.workspace.stage import graph
from flows.pipeline import pipeline
from tests import versions
from tests.flows.conftest import until
from tests.versions import EXPERIMENT, SLOTS, diary, mislabelled

TRAIN = f"train@{EXPERIMENT}"


def undisturbed(workspace):
    """The metrics files of a plain build of the same inputs, in a copy."""
    copy = shutil.copytree(workspace.root, workspace.root.with_name("undisturbed"))
    with chdir(copy):
        workspace.build(
            *(name for name in graph.stages(params.document()) if name != "report" and "suspect" not in name)
        )
        return metrics()


def metrics():
    return {file.name: file.read_bytes() for file in files_under(paths.METRICS)}


def recorded():
    return set(Lock.parse(LOCK.read_text() if LOCK.exists() else None).deps)


def nothing_runs_in(workspace):
    for process in set(psutil.process_iter()) - {psutil.Process()}:
        with suppress(psutil.Error):
            if Path(process.cwd()) == workspace.root.resolve():
                return False
    return True


def recovers(workspace, unfinished=TRAIN):
    until(lambda: nothing_runs_in(workspace), seconds=60)
    assert unfinished not in recorded()
    pipeline(["evaluate"])
    assert metrics() == undisturbed(workspace)
    assert not [*Path("data").rglob("*.partial")]


@pytest.fixture
def ready(workspace, prefect_api):
    """A workspace in which training, over three folds of noisy rows, is next."""
    versions.set_up(workspace, folds=3)
    versions.write(mislabelled(diary()))
    versions.reproduce(workspace, "preprocess")
    return workspace


def test_sigkill_in_each_kind_of_stage(workspace, prefect_api, sabotage, tiny_vectors, caplog):
    nothing = "data/raw/none"
    workspace.set(
        sources=["starter"],
        corpora={"c": {"reader": "starter", "path": "data/raw/starter", "split": {"folds": 3}}},
        wordlists={"w": {"reader": "emolex", "path": "data/raw/starter/everyday.tsv"}},
        lexicons={"l": {"wordlists": ["w"]}},
        mined_lexicons={"m": {"corpus": "c"}},
        features={"f": {"corpus": "c", "vectors": str(tiny_vectors), "knowledge": nothing, "build": {"words": {}}}},
        targets={"t": {"corpus": "c", "lexicon": "l", "enhancers": {"ewlle": {}}}},
        experiments={"e": {"method": "linear", "corpus": "c", **SLOTS, "c": [2.0]}},
    )
    expected, stages = undisturbed(workspace), graph.stages(params.document())
    for name in stages:
        verb = name.partition("@")[0]
        sabotage.order("kill", verb, {"train": "seed0-fold1", "evaluate": "results/runs"}.get(verb, "data/"))
    killed = []
    while (state := pipeline(return_state=True)).is_failed():
        victims = [name for name in stages if f"{name} failed: It was killed" in state.message]
        assert victims and not recorded() & set(victims) and nothing_runs_in(workspace)
        killed += victims
    assert sorted(killed) == sorted(stages)
    assert metrics() == expected and not [*Path("data").rglob("*.partial")]
    assert [caplog.text.count(f"e: finished fold {fold} of 3") for fold in (1, 2, 3)] == [1, 1, 1]
    assert "e: resuming, with 1 of 3 runs finished" in caplog.text


def test_sigkill_of_a_run_that_has_a_server_of_its_own(ready, sabotage, background, monkeypatch):
    sabotage.order("hold", "train", "seed0-fold1")
    with monkeypatch.context() as patch:
        patch.delenv("PREFECT_API_URL")
        run = background.start("emolib", "run", "evaluate")
    sabotage.held("train")
    assert any("emolib.orchestration.server" in child.cmdline() for child in psutil.Process(run.pid).children())
    run.kill()
    run.wait()
    recovers(ready)


def test_sigkill_of_plain_dvc_while_its_stage_is_still_importing(ready, sabotage, background):
    sabotage.order("hold", "train", "import pandas")
    dvc = background.start("dvc", "repro", TRAIN)
    sabotage.held("train")
    dvc.kill()
    dvc.wait()
    until(lambda: nothing_runs_in(ready), seconds=60)
    assert TRAIN not in recorded()


def test_a_cancelled_run(ready, prefect_api, sabotage, background):
    sabotage.order("hold", "train")
    run = background.start("emolib", "run", "evaluate")
    sabotage.held("train")
    running = FlowRunFilter(state={"type": {"any_": ["RUNNING"]}})
    latest = prefect_api.read_flow_runs(sort="EXPECTED_START_TIME_DESC", flow_run_filter=running)[0]
    prefect_api.set_flow_run_state(latest.id, Cancelling())
    assert run.wait(120) == 1 and prefect_api.read_flow_run(latest.id).state.is_cancelled()
    assert background.output(run).endswith("The run was cancelled.\n")
    assert "Traceback" not in background.output(run)
    recovers(ready)


def test_a_full_disk_under_the_run_under_a_stage_and_under_dvc_lock(ready, sabotage, monkeypatch):
    resource = pytest.importorskip("resource")
    before = LOCK.read_bytes()
    done = ready.emolib("run", check=False, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert done.returncode == 1 and "disk has room" in done.stderr and "Traceback" not in done.stderr
    sabotage.order("fill the disk of", "train", "seed0-fold0")
    with pytest.raises(EmolibError, match=f"{TRAIN} failed: .*File too large"):
        pipeline(["train"])

    def fill_up(data, file):
        file.write("schema: '2.0'\nstag")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(EmolibError, match="No space left"):
        patch.setattr("dvc.utils.serialize._yaml._dump", fill_up)
        pipeline(["train"])
    assert LOCK.read_bytes() == before
    Path(".dvc/tmp/rwlock").write_text('{"wri')
    recovers(ready)


def test_two_runs_at_once_take_turns(ready, sabotage, background):
    sabotage.order("hold", "train")
    first = background.start("emolib", "run", "evaluate", "--record")
    sabotage.held("train")
    second = background.start("emolib", "run", "evaluate", "--record")
    until(lambda: "Another run is using this workspace" in background.output(second))
    sabotage.release("train")
    assert (first.wait(300), second.wait(300)) == (0, 0)
    assert " up to date.\nNothing new to record." in background.output(second)
    assert nothing_runs_in(ready) and metrics() == undisturbed(ready)


def test_an_input_edited_while_its_stage_runs(workspace, prefect_api, sabotage, background):
    versions.set_up(workspace)
    sabotage.order("hold", "ingest")
    run = background.start("emolib", "run", "evaluate")
    sabotage.held("ingest")
    versions.write(mislabelled(diary()))
    sabotage.release("ingest")
    assert run.wait(120) == 1
    assert background.output(run).endswith("ISEAR.csv changed while ingest@diary was running. Run it again.\n")
    recovers(workspace, "ingest@diary")
