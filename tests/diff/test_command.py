import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import emolib
from emolib import cli
from emolib.base.errors import EmolibError
from emolib.base.files import digest, files_under
from emolib.corpus import Corpus
from emolib.workspace import git, paths
from emolib.workspace.add import remove
from emolib.workspace.dvc.artifacts import materialise
from tests import versions
from tests.versions import EXPERIMENT, commit, diary, mislabelled


@pytest.fixture
def first(workspace):
    versions.set_up(workspace)
    return commit(workspace)


def diff(*args):
    return CliRunner().invoke(cli.build(), ["diff", *args], catch_exceptions=False).stdout


def parsed(*args):
    return json.loads(diff("--json", *args))


def test_wrong_training_labels_are_counted_exactly_and_called_worse(workspace, first):
    rows = Corpus.read(paths.CORPORA / "diary").rows
    training = set(rows["text"][rows["split"] == "train"]) - {"no answer"}
    changed = [("joy" if label == "fear" and text in training else label, text) for label, text in diary()]
    versions.write(changed)
    versions.reproduce(workspace)
    before = {file: digest(file) for file in files_under(Path()) if file.parts[:2] != (".dvc", "tmp")}

    found, count = parsed(), sum(a != b for a, b in zip(changed, diary(), strict=True))
    assert found["corpora"]["diary"]["relabelled_by_split"] == {"train": count}
    assert found["experiments"][EXPERIMENT]["verdict"] == "worse"
    assert found["experiments"][EXPERIMENT]["shared"]["metrics"]["macro_f1"]["new"] == pytest.approx(
        workspace.metrics(EXPERIMENT)["linear"]["macro_f1"]
    )
    assert f"{count} relabelled" in diff() and "not training seeds" in diff()
    assert "| linear-diary | macro F1 |" in diff("--markdown")
    with pytest.raises(EmolibError, match="linear-diary is worse than in HEAD"):
        diff("--fail-on-regression")
    assert before == {file: digest(file) for file in files_under(Path()) if file.parts[:2] != (".dvc", "tmp")}


def test_reordered_rows_are_no_change_and_a_clean_tree_shows_the_last_two_versions(workspace, first):
    commit(workspace, diary()[::-1])
    Path("notes.txt").write_text("not a version")
    git.commit("Add notes", "notes.txt")
    found = parsed("--fail-on-regression")
    assert first.startswith(found["old"]) and found["new"] == "HEAD"
    assert (found["data_changed"], found["experiments"][EXPERIMENT]["verdict"]) == (False, "unchanged")
    assert "No change in data." in diff()


def test_what_cannot_be_judged_does_not_pass(workspace, first):
    with pytest.raises(EmolibError, match="no experiment is built in both"):
        diff("HEAD~", "HEAD", "--fail-on-regression")
    versions.write(diary(seed=5)[:-6])
    with pytest.raises(EmolibError, match="ingest@diary is out of date"):
        diff("HEAD", "--fail-on-regression")
    commit(workspace)
    found = parsed("--fail-on-regression")["experiments"][EXPERIMENT]  # no row is shared, so the saved model answers
    assert (found["shared"], found["basis"]) == (None, "old test rows")
    assert found["old_rows"]["gone"] == found["old_rows"]["rows"] > 40
    with pytest.raises(EmolibError, match="no revision named 'v9'"):
        diff("v9")


def test_without_the_cache_it_gives_the_plain_change_and_the_fetch_that_brings_the_rest(workspace, first, tmp_path):
    commit(workspace, mislabelled(diary()))
    shutil.move(".dvc/cache", tmp_path / "remote")
    found = parsed()
    assert found["experiments"][EXPERIMENT]["metrics"]["linear"]["macro_f1"]["change"] < -0.2
    assert found["experiments"][EXPERIMENT]["verdict"] == "not compared" and "`dvc fetch --all-commits`" in diff()
    with pytest.raises(EmolibError, match="dvc remote add --local --default"):
        materialise(first, paths.MODELS / EXPERIMENT)
    workspace.dvc("remote", "add", "--local", "--default", "folder", str(tmp_path / "remote"))
    workspace.dvc("fetch", "--all-commits")
    assert parsed()["experiments"][EXPERIMENT]["shared"]["changed_answers"] > 0


def test_an_old_model_comes_from_a_cache_wherever_that_is(workspace, first, tmp_path):
    expected = emolib.load(paths.MODELS / EXPERIMENT).predict(["a sunny gift"])
    commit(workspace, mislabelled(diary()))
    shutil.move(".dvc/cache", tmp_path / "cache")
    Path(".dvc/config.local").write_text(f"[cache]\ndir = {tmp_path / 'cache'}\n")
    assert emolib.load(materialise(first, paths.MODELS / EXPERIMENT)).predict(["a sunny gift"]).equals(expected)


def test_params_seeds_folds_and_experiments_that_come_and_go(workspace, first):
    entry = {"method": "linear", "corpus": "diary", **versions.SLOTS, "c": [2.0], "seeds": [0, 1]}
    corpus = {"reader": "isear", "path": "inputs/diary", "split": {"folds": 3}}
    workspace.set(corpora={"diary": corpus}, experiments={EXPERIMENT: entry, "other": entry})
    second = commit(workspace)
    found = parsed()
    assert found["params"]["corpora.diary.split.folds"] == {"old": None, "new": 3}
    assert found["experiments"]["other"]["verdict"] == "added"
    assert not found["experiments"][EXPERIMENT]["shared"]["covers_seeds"]
    remove.remove("other")
    commit(workspace, diary()[1:])
    found = parsed(second, "HEAD")
    assert found["experiments"]["other"]["verdict"] == "removed"
    assert [found["experiments"][EXPERIMENT]["shared"][key] for key in ("rows", "covers_seeds")] == [299, True]
    assert "training seeds" not in diff()


def test_dvcs_own_experiments_and_diffs_work(workspace, first):
    git.run("config", "user.name", "Tester")
    git.run("config", "user.email", "tester@example.org")
    workspace.dvc("exp", "run", f"evaluate@{EXPERIMENT}", "-S", f"experiments.{EXPERIMENT}.c=[0.0001]")
    params = json.loads(workspace.dvc("params", "diff", "--json").stdout)["params.yaml"]
    assert f"experiments.{EXPERIMENT}.c" in params
    moved = json.loads(workspace.dvc("metrics", "diff", "--json").stdout)[f"results/metrics/{EXPERIMENT}.json"]
    ours = parsed()["experiments"][EXPERIMENT]["metrics"]["linear"]["macro_f1"]["change"]
    assert ours == pytest.approx(moved["linear.macro_f1"]["diff"]) and ours < 0
