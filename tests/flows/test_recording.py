"""Recording, the gate and remotes."""

from pathlib import Path

import pytest

from emolib.base.errors import EmolibError
from emolib.workspace import git
from emolib.workspace.dvc.artifacts import CONFIG
from flows.pipeline import pipeline
from tests import versions
from tests.versions import EXPERIMENT, diary, mislabelled


def night(workspace, rows):
    """A gated run, with most of the building done beforehand."""
    versions.write(rows)
    versions.reproduce(workspace, "report")
    pipeline(gate=True)


def predicted(workspace, *args):
    return workspace.emolib("predict", EXPERIMENT, *args, input="a sunny gift\ndark footsteps\n").stdout


def test_good_bad_bad_fails_twice_and_the_accepted_model_serves_meanwhile(workspace, prefect_api, sabotage, background):
    versions.set_up(workspace)
    night(workspace, diary())
    good, answers = git.head(), predicted(workspace)
    for _ in range(2):
        with pytest.raises(EmolibError, match=r"(?s)linear-diary is worse.*stays where it was"):
            night(workspace, mislabelled(diary()))
        assert git.resolve("accepted") == good != git.head()
    latest = [artifact for artifact in prefect_api.read_artifacts(sort="CREATED_DESC") if artifact.key][:4]
    assert [artifact.key for artifact in latest] == ["diff", "metrics"] * 2
    assert "No change in data" in latest[0].data and "| worse |" in latest[2].data

    versions.write(diary()[1:])
    sabotage.order("hold", "train")
    run = background.start("emolib", "run", "--gate")
    sabotage.held("train")
    assert predicted(workspace, "--rev", "accepted") == answers
    sabotage.release("train")
    assert run.wait(300) == 0 and git.resolve("accepted") == git.head()


def test_a_record_holds_only_the_pipelines_files_and_a_clone_pulls_all_of_it(workspace, prefect_api, tmp_path):
    CONFIG.write_text(
        f"{CONFIG.read_text()}    remote = folder\n['remote \"folder\"']\n    url = {tmp_path / 'remote'}\n"
    )
    versions.set_up(workspace)
    for name in ("staged.txt", "results/mine.txt", "inputs/private.csv", "flows/logs.py"):
        Path(name).parent.mkdir(exist_ok=True)
        with Path(name).open("a") as file:
            file.write("# mine\n")
    git.run("add", "staged.txt")
    versions.reproduce(workspace, "report")
    pipeline(record=True)
    assert git.run("status", "--porcelain").splitlines() == [
        " M flows/logs.py",
        "A  staged.txt",
        "?? inputs/private.csv",
        "?? results/mine.txt",
    ]

    git.run("clone", ".", str(tmp_path / "clone"))
    clone = type(workspace)(tmp_path / "clone")
    clone.dvc("pull")
    assert "Data and pipelines are up to date" in clone.dvc("repro").stdout
    assert ",joy," in predicted(clone).replace("\t", ",")
