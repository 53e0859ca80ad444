"""What `predict` says about a model that its workspace has moved on from."""

import os
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request
from emolib.workspace import git, paths
from emolib.workspace.add import own_data
from emolib.workspace.dvc import hashes
from emolib.workspace.editing import editing
from emolib.workspace.history import models
from tests import versions
from tests.versions import EXPERIMENT, diary

MODEL = paths.MODELS / EXPERIMENT


@pytest.fixture
def said(workspace, capsys):
    versions.set_up(workspace)
    versions.reproduce(workspace, "train")

    def said(model=EXPERIMENT):
        capsys.readouterr()
        models.find(str(model))
        return capsys.readouterr().err

    return said


def test_changed_data_or_params_are_named_until_the_model_is_rebuilt(workspace, said, tmp_path, monkeypatch):
    os.utime(versions.FILE)
    assert said() == ""

    before = versions.FILE.stat()
    versions.FILE.write_bytes(versions.FILE.read_bytes().replace(b"anger,", b"angry,", 1))
    os.utime(versions.FILE, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "is older than its data" in said() and "inputs/diary" in said(MODEL)
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert "inputs/diary" in said(workspace.root / MODEL)
        assert said(shutil.copytree(workspace.root / MODEL, "copy")) == ""
    versions.write(diary())
    assert said() == ""

    (corrections := versions.FILE.with_name("corrections.csv")).write_text("id,label\n")
    assert "inputs/diary" in said()
    corrections.unlink()

    versions.write(diary(200))
    versions.reproduce(workspace, "preprocess")
    assert "data/tokens/diary" in said()
    with editing() as document:
        document["experiments"][EXPERIMENT]["c"] = [1e-3]
    assert f"experiments.{EXPERIMENT} in params.yaml" in said()
    shutil.copytree(MODEL, tmp_path / "old")
    versions.reproduce(workspace, "train")
    assert said() == ""

    shutil.copytree(tmp_path / "old", MODEL, dirs_exist_ok=True)
    assert "is not the model that dvc.lock records" in said()


def test_a_failed_build_is_named_until_its_output_is_back(workspace, said):
    versions.write([("joy", "the only row")])
    assert workspace.dvc("repro", "-s", "ingest@diary", check=False).returncode
    assert "last build of linear-diary failed at ingest@diary" in said()

    versions.write(diary())
    versions.reproduce(workspace, "train")
    assert said() == ""

    shutil.rmtree(MODEL)
    (paths.STATE / f"train@{EXPERIMENT}").mkdir(parents=True, exist_ok=True)
    with pytest.raises(EmolibError, match="failed at train@linear-diary"):
        models.find(EXPERIMENT)


def test_loading_from_below_the_root_never_changes_the_working_directory(workspace, said, capsys, monkeypatch):
    git.commit("Build", ".")
    versions.write(diary(200))
    monkeypatch.chdir("inputs/diary")
    with monkeypatch.context() as patch:
        patch.setattr(os, "chdir", lambda _: pytest.fail("The working directory belongs to every thread."))
        for name in (EXPERIMENT, workspace.root / MODEL):
            emolib.load(name)
            assert "Changed since: inputs/diary" in capsys.readouterr().err
        assert emolib.load(EXPERIMENT, rev="HEAD").predict("a sunny gift")["prediction"][0] == "joy"
    assert not Path(".emolib").exists()


def test_a_plain_folder_loads_without_git_dvc_or_prefect(workspace, said, tmp_path):
    copy = shutil.copytree(MODEL, tmp_path / "copy")
    program = f"import sys, emolib; emolib.load('{copy.as_posix()}'); print(*sys.modules)"
    loaded = workspace.run(sys.executable, "-c", program).stdout.split()
    assert "emolib.prediction.model" in loaded
    assert not [name for name in loaded if {"git", "dvc", "prefect"} & set(name.split("."))]


def test_telling_imports_no_dvc(workspace, said):
    versions.write(diary(200))
    program = f"import sys, emolib; emolib.load('{MODEL.as_posix()}'); sys.exit('dvc' in sys.modules)"
    assert "is older than its data" in workspace.run(sys.executable, "-c", program).stderr


def test_a_folder_gets_the_hash_that_dvc_gives_it(workspace):
    from dvc.repo import Repo

    folder = Path("inputs/odd")
    for name in ("a.csv", "a/b.csv", "a-b.csv", "Z.csv", "情绪 é.csv"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(f"{name}\r\n".encode())
    with Repo() as repo:
        recorded = repo.add(str(folder))[0].outs[0].hash_info.value
    assert hashes.current_md5(folder) == recorded
    shutil.rmtree(folder)
    assert hashes.current_md5(folder) == recorded


def test_an_edit_of_the_file_that_was_added_is_named(workspace, tmp_path, capsys):
    pd.DataFrame(diary(120), columns=["label", "Q7"]).to_csv(original := tmp_path / "survey.csv", index=False)
    own_data.add(Request(original, {}), None, ["linear"])
    workspace.build("ingest", "preprocess", "train")
    capsys.readouterr()
    assert models.find(str(paths.MODELS / "linear-survey")).columns.text == "Q7"
    assert capsys.readouterr().err == ""
    with original.open("a") as file:
        file.write("joy,one more sunny gift\n")
    models.find("linear-survey")
    assert f"Changed since: {original}." in capsys.readouterr().err
