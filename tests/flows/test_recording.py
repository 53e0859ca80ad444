"""Recording, the gate and remotes."""

from pathlib import Path

import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus
from emolib.sources import card
from emolib.workspace import git, params, paths
from emolib.workspace.dvc.artifacts import CONFIG
from emolib.workspace.history import accepted
from emolib.workspace.run import recording
from emolib.workspace.run.executor import Build
from flows.pipeline import pipeline
from flows.score import score
from tests import versions
from tests.versions import EXPERIMENT, diary, mislabelled


def night(workspace, rows):
    """A gated run, with most of the building done beforehand."""
    versions.write(rows)
    versions.reproduce(workspace, "suspect", "report")
    pipeline(gate=True)


def predicted(workspace, *args):
    return workspace.emolib("predict", EXPERIMENT, *args, input="a sunny gift\ndark footsteps\n").stdout


def test_good_bad_bad_fails_twice_and_the_accepted_model_serves_meanwhile(workspace, prefect_api, sabotage, background):
    versions.set_up(workspace)
    night(workspace, diary())
    good, answers = git.head(), predicted(workspace)
    for _ in range(2):
        with pytest.raises(EmolibError, match=r"(?s)linear-diary is worse.*stays as it was") as refusal:
            night(workspace, mislabelled(diary()))
        assert accepted.resolve("accepted") == good != git.head()
    latest = [artifact for artifact in prefect_api.read_artifacts(sort="CREATED_DESC") if artifact.key][:4]
    assert [artifact.key for artifact in latest] == ["diff", "metrics"] * 2
    assert "No change in data" in latest[0].data and "| worse |" in latest[2].data
    rows = Corpus.read(paths.CORPORA / "diary").rows
    told = latest[2].data + git.run("log") + str(refusal.value)
    assert "rows turned wrong" in told and not [cell for cell in [*rows["id"], *rows["text"]] if cell in told]

    versions.write(diary()[1:])
    sabotage.order("hold", "train")
    run = background.start("emolib", "run", "--gate")
    sabotage.held("train")
    assert predicted(workspace, "--rev", "accepted") == answers
    Path("in.csv").write_text("text\na sunny gift\ndark footsteps\n")
    assert score(EXPERIMENT, Path("in.csv"), Path("out.csv")) == 2
    assert pd.read_csv("out.csv")["prediction"].tolist() == ["joy", "fear"]
    sabotage.release("train")
    assert run.wait(300) == 0 and accepted.resolve("accepted") == git.head()


def test_a_record_holds_only_the_pipelines_files_and_a_clone_pulls_all_of_it(workspace, prefect_api, tmp_path):
    CONFIG.write_text(
        f"{CONFIG.read_text()}    remote = folder\n['remote \"folder\"']\n    url = {tmp_path / 'remote'}\n"
    )
    versions.set_up(workspace)
    for name in ("staged.txt", "results/mine.txt", "inputs/private.csv", "flows/score.py"):
        Path(name).parent.mkdir(exist_ok=True)
        with Path(name).open("a") as file:
            file.write("# mine\n")
    git.run("add", "staged.txt")
    versions.reproduce(workspace, "suspect", "report")
    pipeline(record=True)
    assert git.run("status", "--porcelain").splitlines() == [
        " M flows/score.py",
        "A  staged.txt",
        "?? inputs/private.csv",
        "?? results/mine.txt",
    ]

    git.run("clone", ".", str(tmp_path / "clone"))
    clone = type(workspace)(tmp_path / "clone")
    clone.dvc("pull")
    assert "Data and pipelines are up to date" in clone.dvc("repro").stdout
    assert ",joy," in predicted(clone).replace("\t", ",")


def test_params_edited_during_a_run_are_not_recorded_as_built(workspace):
    build = Build()
    workspace.set(sources=["starter"])
    with pytest.raises(EmolibError, match="changed during the run"):
        recording.commit(build)


def test_the_sources_that_may_not_be_shared_are_named_at_a_push_and_in_the_docs(workspace):
    workspace.set(
        sources=["starter", "isear", "tec"], corpora={"tec": {"reader": "tec", "path": card.source("tec").path}}
    )
    assert recording.restricted_sources(params.params()) == ["isear", "tec"]
    page = (Path(__file__).parents[2] / "docs/scheduling.md").read_text("utf-8")
    warned = page.partition("may not go to a public remote")[2]
    assert [name for name in card.names() if not card.source(name).shareable and f"`{name}`" not in warned] == []
