"""The commands' own parsing and messages."""

import json
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from emolib import cli
from emolib.base.errors import EmolibError
from emolib.workspace import params
from emolib.workspace.history import models


def emolib(*args):
    return CliRunner().invoke(cli.build(), list(map(str, args)), catch_exceptions=False)


@pytest.mark.parametrize("labels", [["valence", "--label", "4"], ["valence", "arousal"], ["Valence,arousal"]])
def test_inspect_needs_no_workspace(reviews, tmp_path, monkeypatch, labels):
    monkeypatch.chdir(tmp_path)
    reviews[["review", "feeling", "valence", "arousal"]][:50].to_csv("a.csv", index=False)
    found = json.loads(emolib("inspect", "a.csv", "--json", "--label", *labels).stdout)
    expected = {"rows": 50, "kind": "regression", "text_column": "review", "labels": {"valence": 50, "arousal": 50}}
    assert found.items() >= (expected | {"skipped": {}}).items()


def test_a_user_without_labels_is_told_commands_that_work(workspace, reviews):
    reviews[["review"]].to_csv("my texts.csv")
    with pytest.raises(EmolibError) as raised:
        emolib("add", "my texts.csv")
    assert "emolib add linear-goemotions && dvc repro" in str(raised.value)
    assert "emolib predict linear-goemotions 'my texts.csv' -o scored.csv" in str(raised.value)
    emolib("add", "linear-goemotions")
    assert params.params().sources == ("goemotions",)


def test_add_and_predict_from_a_subfolder(workspace, reviews, monkeypatch):
    Path("mine").mkdir()
    table = reviews[["review", "feeling"]].assign(notes=reviews["review"].str[::-1] * 20)
    table.rename(columns={"review": "q1"})[:200].to_csv("mine/a.csv", index=False)
    monkeypatch.chdir("mine")
    assert 'Text        "q1"' in emolib("add", "a.csv", "--text", "q1", "--method", "linear", "edl").stdout
    assert list(params.params().experiments) == ["linear-a", "edl-a"] and Path("inputs/a.dvc").is_file()
    with pytest.raises(EmolibError, match="linear-a has not been built"):
        models.find("linear-a")
    with pytest.raises(EmolibError, match="The experiments are linear-a, edl-a"):
        models.find("linear-b")
    workspace.build("ingest", "preprocess", "train@linear-a")
    monkeypatch.chdir("mine")
    assert 'Scoring the column "q1"' in emolib("predict", "linear-a", "a.csv", "-o", "b.csv").stderr
    assert len(Path("b.csv").read_text("utf-8").splitlines()) == 201


def test_help_shows_each_commands_summary_whole_and_the_version_is_at_hand():
    assert "..." not in emolib("--help").stdout.partition("Commands:")[2]
    assert emolib("--version").stdout == f"emolib {version('emolib')}\n"
