import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from emolib.base.errors import EmolibError
from emolib.prediction import chunks


def test_empty_texts_get_empty_scores_and_a_series_keeps_its_index(cue_model):
    texts = pd.Series(["so glad", "", None, np.nan, " \n", "😊", "cut emoji \ud83d", 42], list("abcdefgh"), object)
    table = cue_model().predict(texts)
    assert list(table.columns) == ["prediction", "score_joy", "score_sadness"]
    assert table.index.equals(texts.index)
    assert table["prediction"].tolist() == ["joy", "", "", "", "", "joy", "joy", "joy"]
    np.testing.assert_allclose(table["score_joy"], expit([2, *[np.nan] * 4, 1, 0, 0]), rtol=1e-6)
    assert cue_model().predict([]).shape == (0, 3)


def test_scores_alone_are_spelled_out(cue_model):
    assert cue_model("regression").predict(["glad", ""])["prediction"].tolist() == ["valence=4.523, arousal=3", ""]


def test_texts_that_were_cut_are_counted(cue_model, capsys):
    cue_model().predict(["word " * 51, "word " * 50, "word " * 100_000])
    assert "cut after the 50 tokens that this model reads: 2." in capsys.readouterr().err


def test_misuse_gets_a_message(cue_model):
    with pytest.raises(EmolibError, match="2 texts but 1 documents"):
        cue_model().predict(["a", "b"], documents=["d"])
    with pytest.raises(EmolibError, match="Pass one column"):
        cue_model().predict(pd.DataFrame({"text": ["a"]}))


@given(st.lists(st.sampled_from(["", "a", "b", "c", "d"]), max_size=12))
def test_a_chunk_may_end_only_where_no_document_is_open(documents):
    expected = [not (set(documents[: i + 1]) & set(documents[i + 1 :])) - {""} for i in range(len(documents))]
    assert chunks.document_ends(documents).tolist() == expected


def test_explanations_name_the_words_that_count_strongest_first(cue_model):
    texts = [
        "Fine, the bus came and I was GLAD😊, if gloomy",
        "a gloomy but fine day",
        "今天很开心",
        "glad",
        "",
        "a bus",
    ]
    table = cue_model().predict(texts, explain=True)
    assert table["explanation"].tolist() == ["glad, 😊, fine", "gloomy", "开心", "glad", "", ""]
    pd.testing.assert_frame_equal(table.drop(columns="explanation"), cue_model().predict(texts))


def test_a_score_is_explained_by_what_took_it_from_the_middle(cue_model):
    table = cue_model("regression").predict(["a gloomy but fine day", "a glad day"], explain=True)
    assert table["explanation"].tolist() == ["gloomy", "glad"]
