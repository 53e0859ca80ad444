"""Trainings on two real Prefect workers, each with its own clone."""

import shutil
import threading
from pathlib import Path

import psutil
import pytest

from emolib.base.errors import EmolibError
from emolib.orchestration import pool
from emolib.workspace import git, paths
from emolib.workspace.dvc import commands
from emolib.workspace.run import snapshots
from flows.pipeline import pipeline
from tests import versions
from tests.flows.conftest import until
from tests.flows.test_drills import metrics, undisturbed
from tests.versions import EXPERIMENT, SLOTS

POOL = "experiments"


def test_a_killed_workers_training_is_done_by_another(
    workspace, prefect_api, background, sabotage, tmp_path, monkeypatch
):
    versions.set_up(workspace)
    workspace.set(experiments={"linear-other": {"method": "linear", "corpus": "diary", **SLOTS, "c": [0.1]}})
    with pytest.raises(EmolibError, match="dvc remote add"):
        pipeline(pool=POOL)
    commands.run("remote", "add", "--default", "store", str(tmp_path / "store"))
    with pytest.raises(EmolibError, match="no work pool named experiments"):
        pipeline(pool=POOL)
    versions.reproduce(workspace, "suspect")

    workers = []
    for name in ("one", "two"):
        git.run("clone", ".", str(tmp_path / name))
        monkeypatch.setenv("EMOLIB_CLONE", str(tmp_path / name))
        monkeypatch.setenv("PREFECT_WORKER_QUERY_SECONDS", "2")
        workers.append(background.start(*pool.START_WORKER.format(POOL).split()[1:]))
        until(lambda: "started!" in background.output(workers[-1]))

    def pull_the_plug():
        sabotage.held("train")
        training = psutil.Process(int((tmp_path / "train.held").read_text()))
        (worker,) = (parent for parent in training.parents() if parent.pid in [each.pid for each in workers])
        for process in (worker, *worker.children(recursive=True)):
            process.kill()

    sabotage.order("hold", "train", "data/models")
    threading.Thread(target=pull_the_plug, daemon=True).start()
    monkeypatch.setattr(pool, "HEARTBEAT_TIMEOUT", 30.0)
    head = git.head()
    pipeline(pool=POOL)

    assert {worker.poll() for worker in workers} == {None, -9}
    (survivor,) = (name for name, worker in zip(("one", "two"), workers, strict=True) if worker.poll() is None)
    for experiment in (EXPERIMENT, "linear-other"):
        run = paths.RUNS / f"{experiment}.json"
        assert run.read_bytes() == (tmp_path / survivor / snapshots.WORK / run).read_bytes()
        assert experiment in paths.REPORT.read_text("utf-8")
    assert metrics() == undisturbed(workspace)
    assert git.head() == head and not git.run("for-each-ref", "refs/emolib")
    assert not git.run("status", "--porcelain", cwd=tmp_path / survivor)

    for worker in workers:
        worker.kill()
    shutil.rmtree(paths.MODELS)
    shutil.rmtree(".dvc/cache/runs")
    pipeline(["train"], pool=POOL)  # what is built needs no worker
    assert Path(paths.MODELS, EXPERIMENT, "model.json").is_file()
