import stat

import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.tables.writers import Heading, write_table

SUFFIXES = [".csv", ".tsv", ".jsonl", ".parquet", ".xlsx"]


@pytest.fixture
def score(cue_model, tmp_path):
    def score(output, content="id,text\n1,so glad\n", **options):
        (tmp_path / "in.csv").write_text(content)
        return score_file(cue_model(), InputTable.open(tmp_path / "in.csv"), output, **options)

    return score


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_earlier_output_is_replaced_and_keeps_its_mode(score, tmp_path, suffix):
    output = tmp_path / f"out{suffix}"
    score(output, "text,prediction\ngloomy day,joy\n", explain=True)
    output.chmod(0o640)
    before = output.read_bytes()
    score(output)
    assert output.read_bytes() != before
    assert stat.S_IMODE(output.stat().st_mode) == 0o640


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("columns", [["text", "label"], ["text", "prediction", "score_joy", "my_label"]])
def test_any_other_table_is_replaced_only_by_force(score, tmp_path, suffix, columns):
    output = tmp_path / f"mine{suffix}"
    write_table(output, Heading(columns, lambda: ["string"] * len(columns)), [[["a day's work"]] * len(columns)])
    before = output.read_bytes()
    with pytest.raises(EmolibError, match=r"not an earlier output.*--force"):
        score(output)
    assert output.read_bytes() == before
    score(output, force=True)
    assert output.read_bytes() != before


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_that_cannot_be_read_stays_and_an_empty_one_is_free(score, tmp_path, suffix):
    (output := tmp_path / f"out{suffix}").write_bytes(b"PK\x03\x04\xff\x00 not a table")
    with pytest.raises(EmolibError, match="not an earlier output"):
        score(output)
    output.write_bytes(b"")
    assert score(output).rows == 1


def test_nothing_in_inputs_is_replaced_even_if_it_was_once_an_output(score, tmp_path):
    (tmp_path / "dvc.yaml").touch()
    score(corrections := tmp_path / "inputs/reviews/corrections.csv")
    (link := tmp_path / "link.csv").symlink_to(corrections)
    for output in (corrections, link):
        with pytest.raises(EmolibError, match="among a workspace's inputs"):
            score(output)


def test_force_does_not_reach_the_input(score, tmp_path):
    with pytest.raises(EmolibError, match="is the input"):
        score(tmp_path / "in.csv", force=True)


def test_a_link_to_an_output_stays_a_link(score, tmp_path):
    score(tmp_path / "monday.csv")
    (link := tmp_path / "latest.csv").symlink_to("monday.csv")
    score(link, "text\ngloomy\n")
    assert link.is_symlink()
    assert pd.read_csv(tmp_path / "monday.csv")["prediction"].tolist() == ["sadness"]
