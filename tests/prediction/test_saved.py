"""What a saved model carries: its columns' names and its files' hashes."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import emolib
from emolib import cli
from emolib.base.errors import EmolibError
from emolib.base.files import files_under, read_json, write_json
from emolib.training.card import FILE, seal
from emolib.workspace import paths
from tests.versions import SLOTS, diary


@pytest.fixture
def model(workspace, tmp_path, monkeypatch):
    """A model of a survey, moved out of its workspace. Its entry in params.yaml leaves the columns to be guessed."""
    pd.DataFrame(diary(120), columns=["label", "Q7"]).to_csv("survey.csv", index=False)
    workspace.set(
        corpora={"survey": {"reader": "table", "path": "survey.csv"}},
        experiments={"linear-survey": {"method": "linear", "corpus": "survey", **SLOTS, "c": [2.0]}},
    )
    workspace.build("ingest", "preprocess", "train")
    shutil.move(paths.MODELS / "linear-survey", tmp_path / "model")
    monkeypatch.chdir(tmp_path)
    return Path("model")


def test_a_moved_model_scores_the_column_that_it_was_trained_on(model):
    replies = ["Dear customer, we are delighted to send you a sunny gift, laughing all the way"] * 2
    pd.DataFrame({"Q7": ["furious, shouted", "dark footsteps"], "agent_reply": replies}).to_csv("new.csv", index=False)
    CliRunner().invoke(cli.build(), ["predict", str(model), "new.csv", "-o", "out.csv"], catch_exceptions=False)
    assert pd.read_csv("out.csv")["prediction"].tolist() == ["anger", "fear"]


def test_no_file_can_be_damaged_or_lost_unnoticed(model):
    files = [file for file in files_under(model) if file.name != FILE]
    assert len(files) > 1
    for file in files:
        whole = file.read_bytes()
        file.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
        with pytest.raises(EmolibError, match=f"cannot be loaded: {file.name} is damaged"):
            emolib.load(model)
        file.unlink()
        with pytest.raises(EmolibError, match=f"cannot be loaded: {file.name} is missing"):
            emolib.load(model)
        file.write_bytes(whole)
    (model / ".DS_Store").write_text("A file browser's own")
    assert emolib.load(model).predict(["sunny gift"])["prediction"].tolist() == ["joy"]


@pytest.mark.parametrize("damage", [lambda text: text.replace('"fear"', '"feat"'), lambda text: text[:50], len])
def test_nor_can_the_card(model, damage):
    (model / FILE).write_text(str(damage((model / FILE).read_text())))
    with pytest.raises(EmolibError, match=r"model\.json is damaged"):
        emolib.load(model)


def test_a_variant_answers_for_its_own_files(model):
    shutil.move(shutil.copytree(model, "student"), model)
    seal(model)
    next((model / "student").glob("*.safetensors")).write_bytes(b"")
    assert emolib.load(model).card.variant == "linear"
    with pytest.raises(EmolibError, match="student cannot be loaded"):
        emolib.load(model, "student")


def test_a_card_of_format_1_has_neither_and_opens(model):
    expected = emolib.load(model).predict(["sunny gift"])
    values = {
        key: value for key, value in read_json(model / FILE).items() if key not in ("columns", "files", "checksum")
    }
    write_json(model / FILE, values | {"format": 1})
    assert emolib.load(model).predict(["sunny gift"]).equals(expected)
