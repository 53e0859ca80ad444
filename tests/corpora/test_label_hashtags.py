"""Hashtags that give the label away reach no model, in training or at prediction."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import emolib
from emolib.corpora.ingest import identify, ingest
from emolib.corpora.inspection import Request, inspect
from emolib.corpora.params import CorpusParams
from tests.corpora.test_copies import sentences
from tests.corpora.test_splits import rows_of
from tests.versions import SLOTS

NAMES = {"anger": "#anger", "joy": "#JOY", "very sad": "#VerySad"}


def tagged(tags, share=1.0, count=300):
    """Random words and labels. That share of the texts end in their label's tag."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"plain": sentences(rng, count), "label": rng.choice(list(tags), count)})
    marked = frame["plain"] + " " + frame["label"].map(tags)
    return frame.assign(text=marked.where(frame.index < share * count, frame["plain"]))


def ingested(frame, folder):
    frame[["text", "label"]].to_csv(folder / "rows.csv", index=False)
    return ingest(CorpusParams(reader="table", path=str(folder), options={"file": "rows.csv", "labels": ["label"]}))


@pytest.mark.parametrize(
    ("tags", "share"),
    [(NAMES, 1), (NAMES, 0.1), ({"anger": "#furious", "joy": "#happyyy"}, 0.9), ({"0": "#sad", "1": "＃joy"}, 1)],
)
def test_the_hashtags_go_and_the_ids_stay(tmp_path, tags, share):
    frame = tagged(tags, share)
    corpus, audit = ingested(frame, tmp_path)
    assert sorted(corpus.rows["text"]) == sorted(frame["plain"])
    assert set(corpus.rows["id"]) == set(identify(rows_of(frame)).frame["id"])
    assert any(f"removed here and at prediction: {round(300 * share)}." in note for note in audit.notes)
    assert sorted(inspect(Request(tmp_path / "rows.csv")).corpus.rows["text"]) == sorted(frame["plain"])


@pytest.mark.parametrize(
    ("tags", "share"), [({"anger": "#furious", "joy": "#happy"}, 0.1), ({"1": "#1", "2": "#2"}, 1)]
)
def test_hashtags_that_people_use_now_and_then_stay(tmp_path, tags, share):
    frame = tagged(tags, share)
    assert sorted(ingested(frame, tmp_path)[0].rows["text"]) == sorted(frame["text"])


def test_the_rest_of_a_text_stays_and_a_text_with_no_rest_is_counted(tmp_path):
    frame = tagged(NAMES)
    frame.loc[:1, "text"] = ["#joy", "@ann sooo #joy#friday joy"]
    corpus, audit = ingested(frame, tmp_path)
    assert "@ann sooo #friday joy" in set(corpus.rows["text"])
    assert audit.dropped == {"nothing but emotion hashtags": 1}


def test_a_correction_applies_whether_or_not_its_text_has_the_hashtag(tmp_path):
    frame = tagged(NAMES)
    rows = identify(rows_of(frame)).frame
    texts = [rows["text"][0], rows["plain"][1]]
    corrections = pd.DataFrame({"id": rows["id"][:2], "text": texts, "correction": "drop"})
    corrections.to_csv(tmp_path / "corrections.csv", index=False)
    assert ingested(frame, tmp_path)[1].dropped == {"dropped by a correction": 2}


def test_the_score_is_at_chance_and_the_saved_model_ignores_them(workspace):
    Path("inputs").mkdir(exist_ok=True)
    tagged(NAMES)[["text", "label"]].to_csv("inputs/tagged.csv", index=False)
    workspace.set(
        corpora={"tagged": {"reader": "table", "path": "inputs/tagged.csv"}},
        experiments={"linear-tagged": {"method": "linear", "corpus": "tagged", **SLOTS}},
    )
    workspace.build("ingest", "preprocess", "train", "evaluate")
    assert workspace.metrics("linear-tagged")["linear"]["macro_f1"] < 0.5
    text = tagged(NAMES)["plain"][0]
    scored = emolib.load("data/models/linear-tagged").predict([text, f"{text} #joy", f"#anger {text}"])
    assert len(scored.drop_duplicates()) == 1
