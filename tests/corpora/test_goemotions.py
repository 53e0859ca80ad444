import json

import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.readers import goemotions


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "emotions.txt").write_text("annoyance\nanger\nrelief\nneutral")
    (tmp_path / "ekman_mapping.json").write_text(json.dumps({"anger": ["anger", "annoyance"], "joy": ["relief"]}))
    (tmp_path / "train.tsv").write_text('"They called it ""art"", honestly"\t0,1\te1\nPhew\t2,3\te2\n')
    (tmp_path / "dev.tsv").write_text("It is Tuesday\t3\te3\n")
    (tmp_path / "test.tsv").write_text("None\t1\te4\n")
    return tmp_path


def test_the_original_labels_quoting_and_split(folder):
    rows = goemotions.read(folder, goemotions.Options())
    assert rows.frame.iloc[0].tolist() == ["e1", 'They called it "art", honestly', "train"]
    assert rows.frame["split"].tolist() == ["train", "train", "dev", "test"]
    assert rows.targets.tolist() == [[1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 0, 1], [0, 1, 0, 0]]


def test_ekmans_groups_keep_neutral(folder):
    rows = goemotions.read(folder, goemotions.Options(taxonomy="ekman"))
    assert rows.tasks[0].targets == ("anger", "joy", "neutral")
    assert rows.targets.tolist() == [[1, 0, 0], [0, 1, 1], [0, 0, 1], [1, 0, 0]]


def test_an_unknown_label_names_its_line(folder):
    (folder / "dev.tsv").write_text("It is Tuesday\t4\te3\n")
    with pytest.raises(EmolibError, match=r"dev\.tsv, line 1"):
        goemotions.read(folder, goemotions.Options())
