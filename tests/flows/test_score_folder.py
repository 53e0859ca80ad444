"""A folder scored by processes of this machine, and by real Dask workers on loopback."""

import os
from pathlib import Path

import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.base.files import files_under
from emolib.corpora.user_table.columns import Roles
from emolib.prediction import shards
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.prediction.model import Model
from emolib.workspace import paths
from flows.score_folder import score_folder
from tests import versions
from tests.flows.conftest import until
from tests.versions import EXPERIMENT, diary, mislabelled

NAMES = ["a.csv", "b.csv", "c [1].csv", "may/a.csv", "may/d.csv", "may/e.csv"]
MODEL = paths.MODELS / EXPERIMENT


@pytest.fixture
def posts(workspace):
    versions.set_up(workspace)
    workspace.build("ingest", "preprocess", "train")
    Path("posts/may").mkdir(parents=True)
    for seed, name in enumerate(NAMES):
        pd.DataFrame(diary(50, seed), columns=["mood", "text"]).to_csv(Path("posts", name), index=False)
    return Path("posts")


def outputs(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file() and shards.RECEIPTS not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def in_one_process(posts):
    for name in NAMES:
        source = InputTable.open(posts / name)
        score_file(Model.load(MODEL), source, Path("alone", f"{name}.csv"), receipts=Path("alone", shards.RECEIPTS))
    return outputs("alone")


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(posts, prefect_api, background, sabotage, monkeypatch):
    monkeypatch.setenv("DVC_STAGE", "worker")  # what the saboteur goes by
    sabotage.order("kill", "worker", "scored/may/d.csv.csv")
    local = (
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "dask.json",
    )
    background.start("dask", "scheduler", "--port", "0", *local)
    workers = [background.start("dask", "worker", "--no-nanny", "--nthreads", "1", *local) for _ in range(2)]
    until(lambda: all("Registered to" in background.output(worker) for worker in workers))
    address = pd.read_json("dask.json", typ="series")["address"]

    assert score_folder(EXPERIMENT, posts, Path("scored"), rev=None, address=address) == 300
    assert {worker.poll() for worker in workers} == {None, -9}
    assert outputs("scored") == in_one_process(posts)
    assert [background.output(worker).count(f"Loaded {EXPERIMENT}") for worker in workers] == [1, 1]


def test_a_rerun_does_only_what_is_missing_and_a_bad_file_stops_no_other(workspace, posts, prefect_api):
    (posts / "empty.csv").touch()
    (posts / "~$a.xlsx").write_text("Excel's lock")
    elsewhere = type(workspace)(workspace.root.parent)
    model, folder, output = (path.resolve() for path in (MODEL, posts, Path("scored")))
    first = elsewhere.emolib("score", model, folder, "-o", output, "--workers", 2, check=False)
    assert "Prefect" not in first.stderr
    assert first.returncode == 1 and "empty.csv is empty" in first.stderr and "Traceback" not in first.stderr
    assert outputs("scored") == in_one_process(posts)

    (posts / "empty.csv").unlink()
    assert score_folder(EXPERIMENT, posts, Path("scored"), rev=None) == 0


def test_an_output_is_out_of_date_once_its_input_or_the_model_has_changed(workspace, posts):
    def missing():
        scoring = shards.ScoringConfig.of(MODEL, Model.load(MODEL), Roles())
        found = [shard for shard in shards.plan(posts, Path("scored"), ".parquet", scoring) if not shard.is_done()]
        assert all(shard.score() >= 50 for shard in found)
        return {shard.file.relative_to(posts.resolve()).as_posix() for shard in found}

    assert missing() == set(NAMES)
    with (posts / "a.csv").open("a") as file:
        file.write("joy,One more sunny gift\n")
    Path("scored/may/e.csv.parquet").unlink()
    os.utime(posts / "b.csv")
    assert missing() == {"a.csv", "may/e.csv"}
    versions.write(mislabelled(diary()))
    workspace.build("ingest", "preprocess", "train")
    assert missing() == set(NAMES)


def test_a_users_file_in_the_output_folder_is_replaced_only_by_force(posts):
    def shard(force):
        found = shards.plan(
            posts, Path("scored"), ".csv", shards.ScoringConfig.of(MODEL, Model.load(MODEL), Roles()), force
        )
        return next(shard for shard in found if shard.file.name == "b.csv")

    Path("scored").mkdir()
    Path("scored/b.csv.csv").write_text("my,notes\n")
    with pytest.raises(EmolibError, match="not an earlier output"):
        shard(force=False).score()
    assert shard(force=True).score() == 50


@pytest.mark.parametrize(
    ("folder", "output", "suffix", "message"),
    [
        ("in", "in/out", ".csv", "nor lies in it"),
        ("in", ".", ".csv", "neither holds the input"),
        ("in/a.csv", "out", ".csv", "is not a folder"),
        ("in", "out", ".doc", "ends in .csv"),
        ("in/pictures", "out", ".csv", "holds no file"),
    ],
)
def test_bad_places_are_refused(tmp_path, folder, output, suffix, message):
    (tmp_path / "in/pictures").mkdir(parents=True)
    (tmp_path / "in/a.csv").write_text("text\nHello\n")
    with pytest.raises(EmolibError, match=message):
        shards.plan(tmp_path / folder, tmp_path / output, suffix, None)
    assert files_under(tmp_path) == [tmp_path / "in/a.csv"]
