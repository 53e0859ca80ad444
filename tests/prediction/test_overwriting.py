import stat
from dataclasses import replace

import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.columns import Roles
from emolib.prediction import shards
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.prediction.overwriting import Output
from emolib.tables import read_table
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


def correct(path):
    """Change one prediction, as a person who checks the file would."""
    table = read_table(path).frame.assign(prediction="sadness")
    heading = Heading(list(table), lambda: ["string"] * table.shape[1])
    write_table(path, heading, [[column.tolist() for _, column in table.items()]])
    return path.read_bytes()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_output_that_was_edited_is_replaced_only_by_force(score, tmp_path, suffix):
    score(output := tmp_path / f"out{suffix}")
    edited = correct(output)
    with pytest.raises(EmolibError, match=r"has been edited.*--force"):
        score(output)
    assert output.read_bytes() == edited
    score(output, force=True)
    score(output, "text\ngloomy\n")
    assert not list(tmp_path.glob("*.bak"))


def test_an_edit_that_is_saved_during_the_run_stays(score, cue_model, tmp_path):
    score(output := tmp_path / "out.csv")
    model = cue_model()
    plain = model.scorer.score
    model.scorer.score = lambda texts: correct(output) and plain(texts)
    with pytest.raises(EmolibError, match="has been edited"):
        score_file(model, InputTable.open(tmp_path / "in.csv"), output)
    assert pd.read_csv(output)["prediction"].tolist() == ["sadness"]


def test_a_run_that_is_killed_before_it_replaces_the_output_blocks_no_other(score, tmp_path):
    score(output := tmp_path / "out.csv")
    Output(output, "scores", ()).claim(tmp_path / "in.csv")
    assert score(output, "text\ngloomy\n").rows == 1


def test_a_scored_file_without_a_receipt_is_kept_as_a_backup(score, tmp_path):
    score(tmp_path / "out.csv")
    edited = correct(checked := (tmp_path / "out.csv").rename(tmp_path / "checked.csv"))
    (tmp_path / "checked.csv.1.bak").write_text("an older one")
    score(checked)
    score(checked, "text\ngloomy\n")
    backups = sorted(tmp_path.glob("*.bak"))
    assert [file.read_bytes() for file in backups] == [b"an older one", edited]


@pytest.fixture
def shard(cue_model, tmp_path, monkeypatch):
    model = cue_model()
    monkeypatch.setattr(shards, "_loaded", lambda *_: model)
    (tmp_path / "posts").mkdir()
    scoring = shards.ScoringConfig(tmp_path, "1", Roles(), False, model.card)

    def shard(content, suffix=".csv"):
        (tmp_path / "posts/a.csv").write_text(content)
        return shards.plan(tmp_path / "posts", tmp_path / "scored", suffix, scoring)[0]

    return shard


def test_a_folders_edited_output_stays(shard, tmp_path):
    shard("text\nso glad\n").score()
    edited = correct(tmp_path / "scored/a.csv.csv")
    grown = shard("text\nso glad\ngloomy\n")
    with pytest.raises(EmolibError, match="has been edited"):
        grown.score()
    assert grown.output.read_bytes() == edited
    assert replace(grown, force=True).score() == 2
    assert {file.name for file in grown.output.parent.iterdir()} == {"a.csv.csv", shards.RECEIPTS}


def test_scoring_a_folder_in_one_format_does_not_pass_off_another_as_done(shard):
    shard("text\nso glad\n").score()
    shard("text\ngloomy\n", ".jsonl").score()
    assert shard("text\ngloomy\n", ".jsonl").is_done()
    assert not shard("text\ngloomy\n").is_done()
