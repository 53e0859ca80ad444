import numpy as np
import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.corrections import correct
from emolib.corpora.rows import Rows
from emolib.corpus import Task, Tasks
from emolib.evaluation.suspects import doubt
from emolib.tables.writers import Heading, write_table

LABELS = ("fear", "joy", "neutral")
SINGLE, SHARES = Task(kind="single", targets=LABELS), Task(kind="distribution", targets=LABELS)
MULTI = Task(kind="multi", targets=LABELS, neutral="neutral")
SCORES = Task(kind="regression", targets=("V", "A", "D"), ranges=((0, 5),) * 3)


def corrected(folder, task, lines):
    (folder / "corrections.csv").write_text(lines)
    return correct(Rows(pd.DataFrame({"id": list("abc"), "text": ["one", "two", "three"]}), np.eye(3), (task,)), folder)


@pytest.mark.parametrize(
    ("task", "correction", "expected"),
    [
        (MULTI, "joy, fear=0.5", [0.5, 1, 0]),
        (MULTI, "none", [0, 0, 1]),
        (SHARES, "fear=1; joy=3", [0.25, 0.75, 0]),
        (SCORES, "a=2,5, D=4", [1, 2.5, 4]),
    ],
)
def test_a_correction_of_each_kind(tmp_path, task, correction, expected):
    rows = corrected(tmp_path, task, f'id,correction\na,"{correction}"\nb,\n')
    assert rows.targets.tolist() == [expected, [0, 1, 0], [0, 0, 1]]


def test_a_row_is_dropped_and_a_stale_correction_is_named(tmp_path):
    rows = corrected(tmp_path, MULTI, "id,text,correction\nb,two,drop\na,another text,joy\nd,four,joy\n")
    assert (rows.targets.tolist(), rows.dropped) == ([[1, 0, 0], [0, 0, 1]], {"dropped by a correction": 1})
    assert rows.notes[1].endswith(": 'a', 'd'.")


@pytest.mark.parametrize(
    ("task", "lines", "message"),
    [
        (SINGLE, "a,jyo", "line 2: 'jyo' is none of fear, joy, neutral"),
        (SINGLE, "a,jyo\nb,jyo\nc,jyo", "If it is a new label, write 'new: jyo'"),
        (SINGLE, "a,ok\nb,ok\nc,ok", "'ok' is none of"),
        (SINGLE, "a,ask the team", "'ask the team' is none of"),
        (SINGLE, "a,joy|fear", "give one label"),
        (SINGLE, "a,joy\na,fear", "line 3: .*line 2 corrects 'a' differently"),
        (SCORES, "a,V=7", "between 0 and 5"),
        (MULTI, "a,joy,fear", "quotation marks"),
    ],
)
def test_a_bad_correction_gets_a_message(tmp_path, task, lines, message):
    with pytest.raises(EmolibError, match=message):
        corrected(tmp_path, task, f"id,correction\n{lines}\n")


def test_a_class_that_is_corrected_away_is_gone(tmp_path):
    rows = corrected(tmp_path, SINGLE, "id,correction\na,NEUTRAL\n")
    assert (rows.tasks[0].targets, rows.targets.tolist()) == (("joy", "neutral"), [[0, 1], [1, 0], [0, 1]])


@pytest.mark.parametrize(
    ("task", "expected"), [(MULTI, -np.log([0.2 * 0.3 * 0.9, 0.8 * 0.7 * 0.9])), (SCORES, [0.8 / 5, 0.3 / 5])]
)
def test_doubt(task, expected):
    values = np.array([[0.2, 0.7, 0.1]] * 2)
    assert doubt(Tasks([task]), np.eye(3)[:2], values) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("task", "lines", "label", "rows"),
    [
        (SINGLE, "a,Surprise", "surprise", [1, 0, 0]),
        (SINGLE, "a,sarcasm\nb,sarcasm\nc,sarcasm", "sarcasm", [1, 1, 1]),
        (SINGLE, "a,new: feat\nb,feat", "feat", [1, 1, 0]),
        (MULTI, "b,joy|new: irony=0.5", "irony", [0, 0.5, 0]),
        (SHARES, "c,guilt=1; joy=3", "guilt", [0, 0, 0.25]),
    ],
)
def test_corrections_bring_in_a_label(tmp_path, task, lines, label, rows):
    found = corrected(tmp_path, task, f"id,correction\n{lines}\n")
    assert found.targets[:, found.tasks[0].targets.index(label)].tolist() == rows


def test_corrections_made_in_a_scored_csv_apply(tmp_path):
    ids, texts = ["a", "@b", "c", "d"], ["@shop at last", "=) so good", "'@ was my own quote", "- a list"]
    write_table(tmp_path / "corrections.csv", Heading(["id", "text", "correction"]), [[ids, texts, ["fear"] * 4]])
    assert "'@shop" in (tmp_path / "corrections.csv").read_text()
    rows = Rows(pd.DataFrame({"id": ids, "text": texts}), np.eye(3)[[1] * 4], (MULTI,))
    assert correct(rows, tmp_path).targets.tolist() == [[1, 0, 0]] * 4
