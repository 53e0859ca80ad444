"""`emolib add --enhance` and `emolib.enhance`."""

import numpy as np
import pandas as pd
import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.sources.card import BUNDLED
from emolib.workspace import params, paths
from tests.ready_models import ready_models, tiny_ready  # noqa: F401

WORDS = pd.DataFrame({"word": ["furious", "cried", "laughed", "never"], "emotion": ["anger", "sad", "joy", "fear"]})
FRAME = pd.DataFrame(
    {"text": ["I cried all night", "I was furious", "", "We went home"], "emotion": ["joy", "Anger", "joy", "sadness"]},
    index=["d", "b", "b", "a"],
)


@pytest.fixture
def reviews(workspace, monkeypatch, tmp_path):
    """The starter's sentences and a lexicon lie beside the workspace, as a user's files."""
    monkeypatch.setattr("emolib.workspace.dvc.commands.run", lambda *args: None)
    table = pd.read_csv(BUNDLED / "starter/sentences.tsv", sep="\t", quoting=3)
    grades = table.loc[:, "anger":"surprise"]
    frame = table[["text"]].assign(emotion=grades.idxmax(axis=1))[grades.any(axis=1)]
    frame.to_csv(tmp_path / "reviews.csv", index=False)
    WORDS.to_csv(tmp_path / "words.csv", index=False)
    return frame


def test_rows_keep_the_frames_index_and_follow_the_formulas():
    found = emolib.enhance(FRAME, "text", "emotion", "lle", WORDS, epsilon=0.7)
    assert found.index.equals(FRAME.index)
    assert list(found) == ["anger", "joy", "sadness"]
    np.testing.assert_allclose(found, [[0, 0.7, 0.3], [1, 0, 0], [np.nan] * 3, [0, 0, 1]], atol=1e-6)
    smooth = emolib.enhance(FRAME, "text", "emotion", "smoothing", epsilon=0.3)
    np.testing.assert_allclose(smooth.iloc[0], [0.1, 0.8, 0.1], atol=1e-6)


@pytest.mark.parametrize(
    ("frame", "choice", "problem"),
    [
        (FRAME, {"enhancer": "ewle"}, "The enhancers are ewlle"),
        (FRAME, {"enhancer": "mwle", "lexicon": WORDS}, "reads no lexicon"),
        (FRAME, {"lexicon": "wrods.csv"}, "neither a file nor a lexicon"),
        (FRAME, {"lexicon": WORDS.assign(emotion="positive")}, "none of its categories"),
        (FRAME.assign(emotion=["good", "bad", "bad", "joy"]), {"lexicon": WORDS}, "at least two labels on Plutchik"),
        (FRAME.assign(emotion=["joy, fear", "fear", "joy", "joy"]), {"enhancer": "mwle"}, "one label"),
    ],
)
def test_a_choice_that_could_do_nothing_is_refused(frame, choice, problem):
    with pytest.raises(EmolibError, match=problem):
        emolib.enhance(frame, "text", "emotion", **choice)


@pytest.mark.parametrize(("enhancer", "lexicon"), [("ewlle", "../words.csv"), ("distilled", None)])
def test_the_build_writes_the_same_numbers_beside_the_texts(workspace, reviews, command, enhancer, lexicon):
    option = f"{enhancer}:{lexicon}" if lexicon else enhancer
    code, out, _ = command("add", "../reviews.csv", "--method", "linear", "--enhance", option)
    assert code == 0
    assert f"data/targets/reviews/{enhancer}.csv" in out
    workspace.build("ingest", "preprocess", "parse", "merge", "enhance")
    table = pd.read_parquet(paths.TARGETS / f"reviews/{enhancer}.parquet").set_index("text").loc[reviews["text"]]
    assert "'@example_airline" in (paths.TARGETS / f"reviews/{enhancer}.csv").read_text("utf-8")
    expected = emolib.enhance(reviews, enhancer=enhancer, lexicon=lexicon)
    assert table["label"].tolist() == reviews["emotion"].tolist()
    np.testing.assert_allclose(table[[f"share_{label}" for label in expected]], expected, atol=1e-6)
    assert expected.max(axis=1).max() < 1


def test_the_usual_lexicon_is_listed_and_edl_learns_from_the_enhancer(reviews, command, monkeypatch):
    assert command("add", "../reviews.csv", "--method", "edl", "--enhance", "ewlle")[0] == 0
    document = params.document()
    assert document["sources"] == ["nrc_emolex", "emosenticnet"]
    assert list(document["targets"]["edl-reviews"]["enhancers"]) == ["onehot", "ewlle"]
    assert document["experiments"]["edl-reviews"]["headline"] == "ewlle"
    assert command("add", "../reviews.csv", "--enhance", "lle:nothing.csv")[0] == 1
    assert params.document() == document
    assert command("add", "../reviews.csv", "--enhance", "smoothing")[0] == 0
    entry = params.document()["targets"]["reviews"]
    assert (entry["lexicon"], list(entry["enhancers"])) == ("emolex_senticnet", ["ewlle", "smoothing"])


def test_ready_reads_the_multilingual_model_outside_english(reviews, command, ready_models):  # noqa: F811
    assert command("add", "../reviews.csv", "--method", "linear", "--language", "de", "--enhance", "ready")[0] == 0
    assert params.document()["targets"]["reviews"]["enhancers"] == {"ready": {"model": "emotions-multi"}}
    np.testing.assert_allclose(emolib.enhance(reviews[::10], enhancer="ready", language="de").sum(axis=1), 1, atol=1e-5)
