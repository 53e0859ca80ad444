"""Working out the label columns and their kind, and reading them."""

import numpy as np
import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request, inspect
from emolib.corpora.readers import table
from emolib.corpora.user_table.guess import NoLabelsError

ROWS = 60


def cycle(*values):
    return [values[i % len(values)] for i in range(ROWS)]


@pytest.fixture
def save(tmp_path):
    def save(columns, name="file.csv", **options):
        noise = {
            "Sr No.": range(ROWS),
            "user_id": cycle(7, 8, 9),
            "posted": cycle("2024-05-01", "2024-05-02"),
            "said": [f"This is what I thought on day {i:02}" for i in range(ROWS)],
        }
        pd.DataFrame(noise | columns).to_csv(tmp_path / name, index=False, **options)
        return tmp_path / name

    return save


def first_rows(found, count=3):
    return found.corpus.targets[found.corpus.rows["text"].argsort()[:count]]


NAN = np.nan
CASES = {
    "names": ({"y": cycle("Joy", "anger ", "JOY")}, "single", ["anger", "joy"], [[0, 1], [1, 0], [0, 1]]),
    "codes": ({"label": cycle("10", "2.0", "2")}, "single", ["2", "10"], [[0, 1], [1, 0], [1, 0]]),
    "emotions beat other categories": (
        {
            "Speaker": cycle("Ann", "Bo"),
            "Sentiment": cycle("good", "bad"),
            "code": cycle(1, 2),
            "x": cycle("joy", "fear"),
        },
        "single",
        ["fear", "joy"],
        [[0, 1], [1, 0], [0, 1]],
    ),
    "names with slashes": ({"class": cycle("a/b", "c & d", "e, f")}, "single", ["a/b", "c & d", "e, f"], np.eye(3)),
    "list": ({"tags": cycle("joy; awe", "awe", "Joy")}, "multi", ["awe", "joy"], [[1, 1], [1, 0], [0, 1]]),
    "python list": ({"y": cycle("['joy', 'awe']", "[]", "['joy']")}, "multi", ["awe", "joy"], [[1, 1], [0, 0], [0, 1]]),
    "list of codes": (
        {"labels": cycle("0,1,2", "1", "0,2")},
        "multi",
        ["0", "1", "2"],
        [[1, 1, 1], [0, 1, 0], [1, 0, 1]],
    ),
    "0/1": (
        {"joy": cycle(1, 0, 1), "smug": cycle(1, 0, 0), "fear": cycle(0, 0, 1)},
        "multi",
        ["fear", "joy", "smug"],
        [[0, 1, 1], [0, 0, 0], [1, 1, 0]],
    ),
    "ticks": (
        {"Joy": cycle("x", "", "x"), "Fear": cycle("", "X", "x")},
        "multi",
        ["fear", "joy"],
        [[0, 1], [1, 0], [1, 1]],
    ),
    "one-hot": (
        {"joy": cycle(True, False), "fear": cycle(False, True)},
        "single",
        ["fear", "joy"],
        [[0, 1], [1, 0], [0, 1]],
    ),
    "intensities": (
        {"fear": cycle(0, 4, 0), "joy": cycle(2, 1, 0)},
        "multi",
        ["fear", "joy"],
        [[0, 0.5], [1, 0.25], [0, 0]],
    ),
    "shares": (
        {"fear": cycle(25, 100), "joy": cycle(75, 0)},
        "distribution",
        ["fear", "joy"],
        [[0.25, 0.75], [1, 0], [0.25, 0.75]],
    ),
    "scores": (
        {"V": cycle(1.5, "n/a", 4), "A": cycle(3, 2.5, 1)},
        "regression",
        ["V", "A"],
        [[1.5, 3], [NAN, 2.5], [4, 1]],
    ),
    "ratings": ({"valence": cycle(1, 9, 5)}, "regression", ["valence"], [[1], [9], [5]]),
    "decimal commas": ({"score": cycle("0,25", "−1,5", "3")}, "regression", ["score"], [[0.25], [-1.5], [3]]),
}


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("case", CASES)
def test_the_labels_are_found(save, case, delimiter):
    columns, kind, names, targets = CASES[case]
    found = inspect(Request(save(columns, sep=delimiter)))
    assert (found.options["text"], found.kind, found.corpus.tasks.targets) == ("said", kind, names)
    assert found.audit.rows == ROWS
    np.testing.assert_array_equal(first_rows(found), targets)


def test_a_label_with_a_score_is_mixed(save):
    path = save({"intensity": cycle(0.5, 0.75), "emotion": cycle("joy", "fear")})
    found = inspect(Request(path, {"labels": ["intensity", "emotion"]}))
    assert [task.kind for task in found.corpus.tasks] == ["single", "regression"]
    assert first_rows(found, 2).tolist() == [[0, 1, 0.5], [1, 0, 0.75]]


def test_several_columns_of_names_are_votes(save):
    path = save({"a": cycle("joy", "fear"), "b": cycle("joy"), "c": cycle("fear"), "d": cycle("joy", "fear")})
    with pytest.raises(NoLabelsError, match="may be under a, b, c, d"):
        inspect(Request(path))
    votes = {"labels": list("abcd")}
    assert first_rows(inspect(Request(path, votes | {"kind": "distribution"})), 1).tolist() == [[0.25, 0.75]]
    found = inspect(Request(path, votes | {"kind": "single"}))
    assert first_rows(found, 2).tolist() == [[0, 1], [1, 0]]
    assert (found.audit.agreement.texts, found.audit.agreement.ratings) == (ROWS, 4 * ROWS)


def test_ids_dates_and_row_numbers_are_no_labels(save):
    with pytest.raises(NoLabelsError, match="no column holds labels"):
        inspect(Request(save({"Unnamed: 0": range(ROWS), "ref": range(500, 500 + ROWS)})))


def test_a_category_that_is_no_emotion_is_offered_not_taken(save):
    with pytest.raises(NoLabelsError, match="may be under country"):
        inspect(Request(save({"country": cycle("uk", "fr")})))


def test_codes_or_decimal_commas_is_not_guessed(save):
    path = save({"class": cycle("3", "5", "3,5")})
    with pytest.raises(EmolibError, match=r"'3,5'.*--kind multi or --kind regression"):
        inspect(Request(path))
    assert first_rows(inspect(Request(path, {"kind": "regression"}))).tolist() == [[3], [5], [3.5]]
    assert first_rows(inspect(Request(path, {"kind": "multi"}))).tolist() == [[1, 0], [0, 1], [1, 1]]


@pytest.mark.parametrize(("rare", "frequent"), [("lonely", "lovely"), ("fair", "fear"), ("guit", "guilt")])
def test_a_rare_label_is_named_and_merged_only_on_request(save, rare, frequent):
    path = save({"label": [rare, *cycle(frequent, "anger")[1:]]})
    found = inspect(Request(path))
    assert "rename" not in found.options
    assert found.audit.labels == {rare: 1, frequent: 29, "anger": 30}
    assert f"{rare!r} (1)" in found.audit.notes[0]
    assert inspect(Request(path, {"rename": {rare: frequent}})).audit.labels == {frequent: 30, "anger": 30}


@pytest.mark.parametrize(
    "columns",
    [
        {"y": cycle("north", "south")},
        {"y": cycle(0.5, 1.5, 7)},
        {"a": cycle(0, 1), "b": cycle(1, 0, 0), "c": cycle(0, 0, 1)},
        {"喜び": cycle(0, 1), "期待": cycle(0, 2, 1), "驚き": cycle(0, 1, 1), "嫌悪": cycle(1, 0, 0)},
        {"joy": cycle(0, 1), "fear": cycle(1, 0, 0), "spam": cycle(0, 0, 1)},
        {"ann_joy": cycle(0, 1), "ann_fear": cycle(1, 0), "bo_joy": cycle(0, 1, 1), "bo_fear": cycle(1, 0, 0)},
        {"label": cycle("good", "bad"), "x": cycle("joy", "fear")},
        {"label_batch": cycle("crowd", "rule")},
        {"category": cycle("toys", "books"), "rating": cycle(1, 5, 3)},
    ],
    ids=lambda columns: " ".join(columns),
)
def test_weak_evidence_is_a_question_that_stored_options_have_answered(save, columns):
    path = save(columns)
    with pytest.raises(NoLabelsError, match=f"may be under {', '.join(columns)}. Choose with --label"):
        inspect(Request(path))
    assert len(table.read(path, table.Options(text="said", labels=list(columns)[:1], kind="single")).frame) == ROWS


def test_a_table_without_a_header_needs_values_that_say_label(tmp_path):
    path = tmp_path / "file.csv"
    path.write_text("".join(f"{4 * (i % 2)},{i + 900},{'abc'[i % 3]}query,What a day number {i}\n" for i in range(60)))
    with pytest.raises(NoLabelsError, match="may be under 1, 3"):
        inspect(Request(path))


def test_a_models_columns_are_never_labels(save):
    ours = {"prediction": cycle("joy", "fear"), "score_joy": cycle(0.9, 0.2), "score_fear": cycle(0.1, 0.8)}
    assert inspect(Request(save({"label": cycle("good", "bad")} | ours))).options["labels"] == ["label"]
    with pytest.raises(NoLabelsError, match="no column holds labels"):
        inspect(Request(save(ours)))


def test_two_columns_of_sentences_are_a_question(save):
    path = save({"reply": [f"Thank you for telling us about day {i}" for i in range(ROWS)], "label": cycle(0, 1)})
    with pytest.raises(EmolibError, match=r"the texts may be under said, reply\..* Name one with --text"):
        inspect(Request(path))


def test_true_and_one_are_one_class(save):
    found = inspect(Request(save({"label": cycle("1", "1.0", "True", "0", "0.0", "False")})))
    assert found.audit.labels == {"0": 30, "1": 30}
    assert inspect(Request(save({"label": cycle(True, False)}))).audit.labels == {"false": 30, "true": 30}


def test_lists_that_turn_up_among_single_labels_are_counted(save):
    path = save({"label": cycle("anger", "sadness", "anger, sadness")})
    rows = table.read(path, table.Options(text="said", labels=["label"], kind="single"))
    assert (rows.tasks[0].targets, rows.dropped) == (("anger", "sadness"), {"several labels": 20})


@pytest.mark.parametrize("header", ["id\ttext\tlabels\n", ""])
def test_long_lists_of_codes_in_a_tsv(tmp_path, header):
    random = np.random.default_rng(0)
    codes = [",".join(map(str, sorted(random.choice(44, 1 + i % 9, replace=False)))) for i in range(ROWS)]
    lines = (f'{i * 731}\t"정말 ""좋다"" {i}"\t{listed}\n' for i, listed in enumerate(codes))
    (path := tmp_path / "file.tsv").write_text(header + "".join(lines))
    found = inspect(Request(path))
    assert (found.file.layout.delimiter, found.audit.rows, found.kind) == ("\t", ROWS, "multi")
    assert sum(found.audit.labels.values()) == sum(listed.count(",") + 1 for listed in codes)


@pytest.mark.parametrize("cells", [("[0, 1, 0]", "[1, 0, 0]"), ("[0 1 0]", "[1 0 0]"), ("[0.2, 0.8]", "[0.6, 0.4]")])
def test_vectors_are_not_lists_of_codes(save, cells):
    with pytest.raises(EmolibError, match="holds vectors or votes"):
        inspect(Request(save({"label": cycle(*cells)})))


def test_codes_can_be_given_names(save):
    found = inspect(Request(save({"label": cycle(0, 1, 2)}), {"rename": {0: "joy", 1: "fear", 2: ""}}))
    assert (found.audit.labels, found.audit.dropped) == ({"fear": 20, "joy": 20}, {"no label": 20})


def test_a_row_of_totals_is_no_text(tmp_path):
    (path := tmp_path / "file.csv").write_text("text,score\n" + "quite good,1\nvery bad,5\n" * 9 + "Total,54\n")
    found = inspect(Request(path))
    assert (found.audit.dropped, found.corpus.tasks[0].ranges) == ({"total": 1}, ((1, 5),))


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        (
            {"feeling": cycle("joy", "fear")},
            {"labels": ["feelings"]},
            'no column is named "feelings".*Try --label feeling',
        ),
        ({"score": ["high", *cycle(1.5, 2)[1:]]}, {}, "line 2: 'high' in the column \"score\" is not a number"),
        ({"score": cycle("1,250", "800")}, {"kind": "regression"}, "decimal comma or a thousands comma"),
        ({"label": cycle("joy", "fear")}, {"id": "user_id"}, "ids must be unique, but '7' is on lines 2, 5, 8"),
        ({"label": cycle("joy", "fear"), "part": cycle("train", "later")}, {"split": "part"}, "line 3: 'later' is not"),
        ({"label": cycle("joy", "fear")}, {"kind": "several"}, "kind is 'several'"),
        ({"label": cycle("joy", "fear")}, {"text": "label", "labels": ["label"]}, "both the text and a label"),
    ],
)
def test_a_wrong_cell_or_option_gets_a_message(save, columns, options, message):
    with pytest.raises(EmolibError, match=message):
        inspect(Request(save(columns), options))


def test_too_many_labels_are_refused(tmp_path):
    (path := tmp_path / "file.csv").write_text("text,label\n" + "".join(f"some words,l{i}\n" for i in range(1001)))
    with pytest.raises(EmolibError, match="1,001 different labels, and the limit"):
        inspect(Request(path, {"text": "text", "labels": ["label"]}))


def test_what_cannot_be_trained_on_is_still_shown(save, tmp_path):
    assert "every row has the label 'joy'" in inspect(Request(save({"label": cycle("joy")}))).problem
    (path := tmp_path / "few.csv").write_text("text,label\nWhat a day,joy\nOh no,fear\n")
    assert "2 rows (2 distinct texts or documents) are too few" in inspect(Request(path)).problem


def test_a_split_column_is_kept(save):
    found = inspect(Request(save({"label": cycle("joy", "fear"), "split": cycle("Train", "train", "valid", "TEST")})))
    assert found.audit.splits == {"train": 30, "dev": 15, "test": 15}


def test_files_for_each_split_may_restart_their_ids_and_documents(save):
    files = [save({"label": cycle("joy", "fear"), "talk": cycle(0, 1, 2)}, f"{name}.csv") for name in "abc"]
    rows = inspect(Request(files[0], {"id": "Sr No.", "document": "talk"}, *files[1:])).corpus.rows
    assert rows.groupby("split").size().tolist() == [ROWS] * 3
    assert rows["id"].is_unique and rows["document"].nunique() == 9
    assert rows.loc[rows["document"] == "test-1", "id"].tolist() == [f"test-{i}" for i in range(1, ROWS, 3)]
