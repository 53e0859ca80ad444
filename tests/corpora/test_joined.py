"""Joined corpora, the readers of the ready models' sources, and unknown labels in the metrics."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.corpora.ingest import ingest, read_usable
from emolib.corpora.params import CorpusParams, CorpusReading
from emolib.corpus import Task, Tasks
from emolib.metrics import Scores, measure
from emolib.training.decision import Decision

NAN = np.nan


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    moods = ["joy", "anger", "love"]
    pd.DataFrame({"text": [f"first corpus line {i}" for i in range(60)], "label": moods * 20}).to_csv("a.csv")
    pd.DataFrame({"text": [f"second corpus line {i}" for i in range(60)], "label": ["joy", "fear"] * 30}).to_csv(
        "b.csv"
    )


def table(path, **more):
    return {"reader": "table", "path": path, "options": {"text": "text", "labels": ["label"]}, **more}


def joined(parts, **options):
    return ingest(CorpusParams(reader="joined", path=".", options={"parts": parts, **options}))


def labels_of(corpus, text):
    return dict(zip(corpus.tasks.targets, corpus.targets[corpus.rows["text"] == text][0], strict=True))


def test_a_row_counts_only_for_the_labels_of_its_own_corpus(folder):
    corpus, audit = joined({"a": table("a.csv"), "b": table("b.csv")})
    np.testing.assert_equal(labels_of(corpus, "first corpus line 0"), {"anger": 0, "joy": 1, "love": 0, "fear": NAN})
    np.testing.assert_equal(labels_of(corpus, "second corpus line 1"), {"anger": NAN, "joy": 0, "love": NAN, "fear": 1})
    assert audit.rows == 120
    assert corpus.rows.groupby("part")["split"].nunique().to_dict() == {"a": 3, "b": 3}


def test_labels_are_prefixed_grouped_and_left_unsure(folder):
    part = table("a.csv", prefix="a_", groups={"joy": ["joy"], "hot": ["anger", "love"]}, unsure={"joy": ["love"]})
    corpus, _ = joined({"a": part})
    expected = {"a_anger": 0, "a_joy": 0, "a_love": 1, "joy": NAN, "hot": 1}
    np.testing.assert_equal(labels_of(corpus, "first corpus line 2"), expected)
    assert labels_of(corpus, "first corpus line 1")["joy"] == 0
    with pytest.raises(EmolibError, match="no label is named 'awe'"):
        joined({"a": table("a.csv", groups={"joy": ["awe"]})})


def test_no_training_row_copies_an_excluded_text(folder):
    copies = [f"RT @ann: FIRST corpus line {i}!" for i in range(10)]
    pd.DataFrame({"text": copies, "label": ["x", "y"] * 5}).to_csv("test.csv")
    corpus, audit = joined({"a": table("a.csv")}, exclude=[table("test.csv")], training_only=True)
    assert audit.dropped["copy of a held-out text"] == 10
    assert set(corpus.rows["text"]) == {f"first corpus line {i}" for i in range(10, 60)}


def test_a_part_outside_the_tracked_folder_is_refused(folder):
    Path("inputs").mkdir()
    with pytest.raises(EmolibError, match=r"a\.csv is not inside inputs"):
        CorpusParams(reader="joined", path="inputs", options={"parts": {"a": table("a.csv")}}).read()


def test_brighter_keeps_unknown_emotions_unknown_and_its_test_rows_out_of_training(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for split in ("train", "dev", "test"):
        marks = "," if split == "test" else "0,1"
        write_text(Path(split, "eng.csv"), f'id,text,anger,joy\ne_{split},"Well, {split} went fine",{marks}\n')
        lines = [f"d_{split},Es regnet im {split},0,0,0", f"c_{split},So ein Mist,1,1,0"]
        write_text(Path(split, "deu.csv"), "\n".join(["id,text,anger,disgust,joy", *lines]))
    entry = {"reader": "brighter", "path": "."}
    rows = read_usable(CorpusReading(**entry))
    by_id = dict(zip(rows.frame["id"], rows.targets, strict=True))
    np.testing.assert_equal(by_id["e_train"], [0, NAN, NAN, 1, NAN, NAN, 0])
    np.testing.assert_equal(by_id["d_dev"], [0, 0, NAN, 0, NAN, NAN, 1])
    assert (rows.dropped, rows.language) == ({"no label": 1}, "mul")
    options = {"parts": {"b": entry}, "training_only": True}
    kept = CorpusReading(reader="joined", path=".", options=options).read().frame
    assert kept[["id", "part"]].to_numpy().tolist() == [["b/d_train", "b/deu"], ["b/e_train", "b/eng"]]


def test_xed_loses_the_spacing_that_would_give_its_labels_away(tmp_path):
    (tmp_path / "en-annotated.tsv").write_bytes(b"Get out , [PERSON] !\t1, 3\r\n")
    (tmp_path / "neu_en.txt").write_bytes(b"9\tThe door is open.\n")
    rows = CorpusReading(reader="xed", path=str(tmp_path)).read()
    assert rows.frame["text"].tolist() == ["Get out, [PERSON]!", "The door is open."]
    assert [list(np.array(rows.tasks[0].targets)[row > 0]) for row in rows.targets] == [
        ["anger", "disgust"],
        ["neutral"],
    ]


def test_no_metric_or_threshold_depends_on_the_score_of_an_unknown_label():
    rng = np.random.default_rng(0)
    tasks = Tasks([Task(kind="multi", targets=("a", "b", "c"))])
    gold = (rng.random((300, 3)) < 0.4).astype(float)
    values = (0.3 * gold + 0.7 * rng.random(gold.shape)).astype(np.float32)
    unknown = np.eye(3, dtype=bool)[rng.integers(3, size=300)]
    gold[unknown] = NAN
    other = np.where(unknown, 1 - values, values)
    found = measure(tasks, gold, Scores(values, values > 0.5))
    assert found == pytest.approx(measure(tasks, gold, Scores(other, other > 0.5)))
    each = [f1_score(gold[~unknown[:, i], i], values[~unknown[:, i], i] > 0.5) for i in range(3)]
    assert found["macro_f1"] == pytest.approx(np.mean(each))
    assert Decision.fit(tasks, gold, values, "macro_f1") == Decision.fit(tasks, gold, other, "macro_f1")


@pytest.mark.parametrize("method", [{"method": "linear"}, {"method": "encoder", "preset": "frozen"}])
def test_a_method_learns_a_label_that_only_one_part_has(workspace, method):
    for name, moods in {"a": ["joy", "anger"], "b": ["joy", "fear"]}.items():
        labels = moods * 50
        texts = [f"I feel such {mood} on day {name}{i}" for i, mood in enumerate(labels)]
        write_text(Path(f"inputs/{name}.csv"), pd.DataFrame({"text": texts, "label": labels}).to_csv(index=False))
    parts = {name: table(f"inputs/{name}.csv") for name in "ab"}
    slots = {"corpus": "both", "lexicon": "none", "features": "none", "targets": "none"}
    workspace.set(
        corpora={"both": {"reader": "joined", "path": "inputs", "options": {"parts": parts}}},
        experiments={"e": method | slots},
    )
    workspace.build("ingest", "preprocess", "suspect", "train", "evaluate")
    assert workspace.metrics("e")[method["method"]]["macro_f1"] > 0.9
