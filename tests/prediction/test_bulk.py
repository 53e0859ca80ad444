import csv
import datetime
import json

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy.special import expit

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.columns import Roles
from emolib.prediction import chunks
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable

HEADER = ["id", "zip", "comment", "change"]
ROWS = [
    ["12345678901234567890", "00420", 'so glad,\r\n  "truly"  ', "-1.50"],
    ["2", "NA", "", "+3"],
    ["3", "", '=HYPERLINK("x") gloomy', "-2+3"],
    ["", "", "", ""],
    ["5", "1e5", "@sam 😊\rhello", "<r>x</r>"],
]
ADDED = ["prediction", "score_joy", "score_sadness"]


@pytest.fixture
def score(cue_model, tmp_path):
    def score(source, name, model=None, **roles):
        opened = InputTable.open(source, named=Roles(**roles))
        return score_file(model or cue_model(), opened, tmp_path / name)

    return score


@pytest.fixture
def saved(tmp_path):
    def saved(rows):
        with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / "in.csv"

    return saved


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def read_json_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n")[:-1]]


def test_csv_changes_nothing_but_formulas(score, saved, tmp_path):
    tally = score(saved([HEADER, *ROWS]), "out.csv")
    header, *rows = read_csv(tmp_path / "out.csv")
    escaped = [[f"'{c}" if c.startswith(("=", "@", "-2+")) else c for c in row] for row in ROWS]
    assert (header, [row[:4] for row in rows]) == (HEADER + ADDED, escaped)
    assert [row[4] for row in rows] == ["joy", "", "sadness", "", "joy"]
    assert float(rows[0][5]) == pytest.approx(expit(2)) and rows[1][5:] == ["", ""]
    assert (tally.rows, tally.empty) == (5, 2)


@pytest.mark.parametrize(
    ("name", "read"), [("out.jsonl", read_json_lines), ("out.parquet", lambda path: pq.read_table(path).to_pylist())]
)
def test_json_lines_and_parquet_are_exact(score, saved, tmp_path, name, read):
    score(saved([HEADER, *ROWS]), name)
    rows = read(tmp_path / name)
    assert [[row[column] for column in HEADER] for row in rows] == ROWS
    assert rows[0]["score_joy"] == pytest.approx(expit(2)) and rows[1]["score_joy"] is None


def test_a_workbook_types_text_as_text(score, saved, tmp_path):
    score(saved([HEADER, *ROWS]), "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2))
    assert [cell.value for cell in rows[0][:2]] == ROWS[0][:2]
    assert (rows[2][2].value, rows[2][2].data_type) == (ROWS[2][2], "s")
    assert rows[4][3].value == "<r>x</r>"
    assert rows[0][5].value == pytest.approx(expit(2))


def test_typed_columns_keep_their_types(score, tmp_path):
    table = pa.table({"id": [2**62 + 1, None], "day": [datetime.date(2024, 3, 1)] * 2, "text": ["glad", None]})
    table = table.append_column("tags", pa.array([["a"], []]))
    pq.write_table(table, tmp_path / "in.parquet")
    for name in ("out.parquet", "out.xlsx", "out.jsonl"):
        score(tmp_path / "in.parquet", name)
    assert pq.read_table(tmp_path / "out.parquet").select(range(4)).equals(table)
    first = [cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][:2]]
    assert first == [str(2**62 + 1), datetime.datetime(2024, 3, 1)]
    score(tmp_path / "out.jsonl", "again.parquet")
    again = pq.read_table(tmp_path / "again.parquet")
    assert again["id"].equals(table["id"])
    assert again.column_names[4:] == ADDED + [f"{name}_2" for name in ADDED]


def test_chunks_are_bounded_and_never_cut_a_document(score, saved, cue_model, tmp_path, monkeypatch):
    talks = ["a", "b", "a", "b", "", "", "c", "c", "c", "d", "e", "f"]
    path = saved([["talk", "text"], *([talk, f"glad {i}"] for i, talk in enumerate(talks))])
    monkeypatch.setattr(chunks, "ROWS", 2)
    score(path, "out.csv", model := cue_model(), document="talk")
    assert model.scorer.batches == [4, 2, 3, 2, 1]
    expected = expit([2, 2, 3, 3, 2, 2, 2, 3, 3, 2, 2, 2])
    assert pd.read_csv(tmp_path / "out.csv")["score_joy"].tolist() == pytest.approx(expected)


def test_ragged_rows_keep_their_place(score, tmp_path, capsys):
    (path := tmp_path / "in.csv").write_text("id,text,by\n1,glad,al\n2,glad, truly,bo\n\n3,gloomy\n4,ok,cy\n5,ok,di\n")
    score(path, "out.csv")
    assert [row[:4] for row in read_csv(tmp_path / "out.csv")[2:4]] == [
        ["2", "glad", " truly,bo", ""],
        ["3", "gloomy", "", "sadness"],
    ]
    assert "line 3, 5." in capsys.readouterr().err


def test_a_blank_line_of_a_single_column_is_an_empty_text(score, tmp_path):
    (path := tmp_path / "in.csv").write_text("text\nglad, very\n\ngloomy\n")
    score(path, "out.csv")
    assert [row[:2] for row in read_csv(tmp_path / "out.csv")[1:]] == [
        ["glad, very", "joy"],
        ["", ""],
        ["gloomy", "sadness"],
    ]


def test_a_file_without_rows_gives_a_header(score, saved, tmp_path):
    score(saved([["id", "text"]]), "out.csv")
    assert read_csv(tmp_path / "out.csv") == [["id", "text", *ADDED]]


def test_a_failure_leaves_the_old_output_and_nothing_else(score, saved, tmp_path):
    score(saved([["text"], ["glad"]]), "out.xlsx")
    old = (tmp_path / "out.xlsx").read_bytes()
    with pytest.raises(EmolibError, match="32,767 characters in a cell, and row 2"):
        score(saved([["text"], ["glad"], ["word " * 7000]]), "out.xlsx")
    assert (tmp_path / "out.xlsx").read_bytes() == old
    assert {file.name for file in tmp_path.iterdir()} == {"in.csv", "out.xlsx", ".out.xlsx.emolib"}


@pytest.mark.parametrize(("name", "message"), [("folder/../in.csv", "is the input"), ("out.pdf", "ends in .csv")])
def test_a_bad_output_is_refused(score, saved, tmp_path, name, message):
    (tmp_path / "folder").mkdir()
    with pytest.raises(EmolibError, match=message):
        score(saved([HEADER, *ROWS]), name)
    assert read_csv(tmp_path / "in.csv") == [HEADER, *ROWS]


def test_guarded_cells_are_counted_aloud(score, saved, capsys):
    source = saved([HEADER, *ROWS])
    assert score(source, "out.csv").guarded == 3
    assert "3 cells got an apostrophe" in (said := capsys.readouterr().err) and "JSON Lines are exact" in said
    assert score(source, "out.jsonl").guarded == 0
    assert "apostrophe" not in capsys.readouterr().err


@pytest.mark.parametrize("named", [{}, {"text": "post.body"}])
def test_a_nested_text_is_scored_and_the_rows_keep_their_structure(score, tmp_path, named):
    rows = [{"id": 1, "post": {"body": "I am so glad today"}}, {"id": 2, "post": {"body": "it is gloomy in here"}}]
    (tmp_path / "in.json").write_text(json.dumps({"data": rows}, indent=1))
    score(tmp_path / "in.json", "out.jsonl", **named)
    scored = read_json_lines(tmp_path / "out.jsonl")
    assert [list(row) for row in scored] == [["id", "post", *ADDED]] * 2
    assert [(row["post"], row["prediction"]) for row in scored] == [
        (rows[0]["post"], "joy"),
        (rows[1]["post"], "sadness"),
    ]
