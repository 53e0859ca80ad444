"""The gate and `emolib accept`, on real git and DVC workspaces."""

import json
import shutil

import numpy as np
import pytest
from typer.testing import CliRunner

import emolib
from emolib import cli
from emolib.base.errors import EmolibError
from emolib.workspace import git, paths
from emolib.workspace.add import remove
from emolib.workspace.history import accepted, gate
from emolib.workspace.run import recording
from emolib.workspace.run.executor import Build
from tests import versions
from tests.versions import EXPERIMENT, LABELS, diary

PROBES = ["furious shouted", "a sunny gift"]
RIGHT = ["anger", "joy"]
SWAPPED = [({"anger": "joy", "joy": "anger"}.get(label, label), text) for label, text in diary()]


def night(workspace, rows=None):
    """What a gated run does. Returns the gate's objections."""
    if rows is not None:
        versions.write(rows)
    versions.reproduce(workspace)
    ruling = gate.judge()
    recording.commit(Build(), ruling)
    return "\n".join(ruling.objections)


def command(*args):
    return CliRunner().invoke(cli.build(), args, catch_exceptions=False).stdout


def served():
    return emolib.load(EXPERIMENT, rev="accepted").predict(PROBES)["prediction"].tolist()


def message():
    return " ".join(git.run("log", "-1", "--format=%B").split())


@pytest.fixture
def first(workspace):
    versions.set_up(workspace)
    assert night(workspace) == ""
    return git.head()


def test_a_file_cut_short_and_a_lost_label_fail(workspace, first):
    assert "only 30 of 300 rows are left" in night(workspace, diary()[:30])
    rows = json.loads(command("diff", "accepted", "--json"))["experiments"][EXPERIMENT]["old_rows"]
    assert rows["gone"] > 0.8 * rows["rows"] and rows["metrics"]["accuracy"]["change"] < 0

    objections = night(workspace, [row for row in diary() if row[0] != "fear"])
    assert "lost the label 'fear'" in objections
    assert "on the test rows and answers of the accepted version" in objections
    assert "Lost labels: fear" in message() and "The gate refused it" in message()
    assert accepted.resolve("accepted") == first
    with pytest.raises(EmolibError, match="lost the label 'fear'"):
        command("diff", first, "--fail-on-regression")


def test_swapped_labels_fail_until_accepted_and_going_back_lasts(workspace, first):
    assert "is worse" in night(workspace, SWAPPED)
    assert "| worse |" in command("diff", "accepted", "--markdown")
    assert served() == RIGHT
    command("accept")
    assert served() == RIGHT[::-1] and night(workspace) == ""

    command("accept", first)
    assert message() == f"Go back to {git.short(first)}"
    assert "went back from" in night(workspace)
    assert served() == RIGHT


@pytest.mark.parametrize("removed", [EXPERIMENT, "diary"])
def test_removing_an_accepted_model_takes_someones_word(workspace, removed):
    versions.set_up(workspace)
    entry = {"method": "linear", "corpus": "second", **versions.SLOTS, "c": [2.0]}
    workspace.set(corpora={"second": {"reader": "isear", "path": "inputs/diary"}}, experiments={"other": entry})
    assert night(workspace) == ""
    remove.remove(removed)
    assert f"{EXPERIMENT} could not be compared with the accepted version: this version does not" in night(workspace)
    assert served() == RIGHT
    command("accept")
    with pytest.raises(EmolibError, match="whose experiments are other"):
        served()


def test_drift_is_held_to_the_best_accepted_version(workspace, first):
    rows, best = diary(), accepted.read().accepted
    rng = np.random.default_rng(0)
    for step, spoiled in enumerate(np.array_split(rng.permutation(len(rows)), 8)):
        for i in spoiled:
            rows[i] = (str(rng.choice(LABELS)), rows[i][1])
        if objections := night(workspace, rows):
            break
        assert accepted.read().best == {EXPERIMENT: best}, step
    assert f"worse than in the best accepted version ({git.short(first)})" in objections
    assert "Against the best accepted version" in command("diff", "accepted")
    with pytest.raises(EmolibError, match="best accepted version"):
        command("diff", "accepted", "--fail-on-regression")
    command("accept")
    assert accepted.read().best == {}


def test_what_is_accepted_travels_with_push_and_pull_even_when_rebased(workspace, first, tmp_path, monkeypatch):
    origin, clone = tmp_path / "origin.git", tmp_path / "clone"
    git.run("clone", "--bare", ".", str(origin))
    git.run("clone", str(origin), str(clone))
    (clone / "notes.txt").write_text("from a colleague")
    git.commit("Add notes", "notes.txt", cwd=clone)
    git.run("push", cwd=clone)

    versions.write(SWAPPED)
    with pytest.raises(EmolibError, match="not built"):
        command("accept")
    versions.reproduce(workspace)
    command("accept")  # records what `dvc repro` built
    assert "rows relabelled" in git.run("log", "-1", "--format=%s", "HEAD~")
    assert night(workspace, diary()[:30])
    git.run(*git.identity(), "pull", "--rebase", str(origin))
    git.run("push", str(origin), "HEAD")

    shutil.copytree(".dvc/cache", clone / ".dvc/cache")
    monkeypatch.chdir(clone)
    git.run("pull")
    assert git.resolve("refs/tags/accepted") == first and served() == RIGHT[::-1]


def test_a_shallow_clone_serves_the_accepted_model_but_cannot_pass_without_the_best(
    workspace, first, tmp_path, monkeypatch
):
    assert night(workspace, diary()[5:]) == ""
    clone = tmp_path / "clone"
    git.run("clone", "--depth=1", workspace.root.as_uri(), str(clone))
    shutil.copytree(".dvc/cache", clone / ".dvc/cache")
    monkeypatch.chdir(clone)
    assert served() == RIGHT
    assert "git fetch --unshallow" in night(workspace, diary()[10:])


def test_a_workspace_with_only_the_tag_migrates_and_the_tag_can_still_be_moved_on(workspace):
    versions.set_up(workspace)
    with pytest.raises(EmolibError, match="No version is accepted yet"):
        served()
    with pytest.raises(EmolibError, match="no built experiment"):
        command("accept", "HEAD")
    versions.commit(workspace)
    git.run("tag", "accepted")
    assert served() == RIGHT
    assert "is worse" in night(workspace, SWAPPED)
    git.run("tag", "--delete", "accepted")
    assert git.show("HEAD", paths.ACCEPTED) and served() == RIGHT
    git.run("tag", "accepted")
    assert served() == RIGHT[::-1] and night(workspace) == ""


def test_a_new_label_passes_with_its_own_score_and_a_new_split_that_leaves_too_little_does_not(workspace, first):
    disgust = [("disgust", " ".join([*text.split()[:5], "rotten slimy"])) for _, text in diary(seed=3)[:60]]
    assert night(workspace, diary() + disgust) == ""
    assert message().startswith("Record diary: 60 rows added") and "The gate accepted it" in message()
    assert "The new label disgust has an F1 of 1.000" in command("diff")
    assert accepted.resolve("accepted") == git.head()

    workspace.set(corpora={"diary": {"reader": "isear", "path": "inputs/diary", "split": {"seed": 1}}})
    assert "old test rows can judge both models, which is too few; one of the models trained on" in night(workspace)


def test_an_original_that_was_edited_but_not_built_is_named_and_does_not_pass(workspace, tmp_path):
    file = tmp_path / "notes.csv"
    lines = ["text,label", *(f"{text},{label}" for label, text in diary())]
    file.write_text("\n".join(lines))
    command("add", str(file), "--method", "linear")
    workspace.dvc("repro", "evaluate@linear-notes")
    command("accept")
    file.write_text("\n".join(lines[:-20]))
    shown = command("diff", "accepted")
    assert "notes.csv has changed since it was taken in" in shown and "No change in data" not in shown
    with pytest.raises(EmolibError, match="not built"):
        command("diff", "accepted", "--fail-on-regression")
