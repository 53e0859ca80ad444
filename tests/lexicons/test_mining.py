import json

import numpy as np
import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus, Meta, Task
from emolib.lexicons import by_fold
from emolib.lexicons.mining import mine
from emolib.lexicons.params import MinedParams
from emolib.lexicons.table import Lexicon
from emolib.text.tokenizer import Tokenizer

TASK = Task(kind="multi", targets=("joy", "fear", "neutral"), neutral="neutral")


def lexicons(texts, targets, columns, task=TASK, folds=None, **params):
    rows = pd.DataFrame({"text": texts, "split": "train", "fold": 0} | columns)
    corpus = Corpus(rows, np.array(targets, float), Meta(tasks=(task,), folds=folds))
    return list(mine(corpus, Tokenizer()(texts), MinedParams(corpus="c", **params)))


def values(lexicon):
    return {(term, category): round(value, 6) for term, category, value in lexicon.entries.to_numpy()}


def test_a_keyword_gets_its_mean_intensities_over_training_annotations_zeros_included():
    keywords = [[["thrill", {"joy": 0.8}]], [["thrill", {"joy": 0.4, "fear": 0.6}]], [["thrill", {"fear": 1}]], []]
    columns = {"keywords": list(map(json.dumps, keywords)), "split": ["train", "train", "test", "dev"]}
    [found] = lexicons(list("abcd"), np.eye(3)[[0, 1, 1, 2]], columns)
    assert values(found.whole) == {("thrill", "joy"): 0.6, ("thrill", "fear"): 0.3}


def test_a_common_word_that_is_seldom_marked_is_no_keyword():
    keywords = [json.dumps([["the", {"joy": 1}], ["sun", {"joy": 1}]]), *["[]"] * 19]
    [found] = lexicons(["the sun"] * 2 + ["the"] * 18, np.eye(3)[[0] * 20], {"keywords": keywords})
    assert values(found.whole) == {("sun", "joy"): 1}


def test_labels_pick_the_words_that_favour_an_emotion():
    texts = ["the sun sun"] * 9 + ["the dark"] * 9 + ["the dark", "the rare"] + ["the held"] * 9
    targets = [[0.5, 0, 0]] * 9 + [[0, 1, 0]] * 9 + [[1, 0, 0], [0, 1, 0]] + [[1, 0, 0]] * 9
    [found] = lexicons(texts, targets, {"split": ["train"] * 20 + ["dev"] * 9})
    assert values(found.whole) == {("sun", "joy"): 0.5, ("dark", "fear"): 0.9, ("dark", "joy"): 0.1}


def test_no_row_reads_a_lexicon_that_knows_its_answer(tmp_path):
    texts = [f"w{number}" for number in range(40)]
    columns = {"keywords": [json.dumps([[text, {"joy": 1}]]) for text in texts], "fold": np.arange(40) % 2}
    by_fold.write(lexicons(texts, np.eye(3)[[0] * 40], columns, folds=2), "c", tmp_path)
    corpus = Corpus(
        pd.DataFrame({"split": "train", "fold": columns["fold"]}), np.zeros((40, 0)), Meta(tasks=(), folds=2)
    )
    for fold in range(2):
        readers = by_fold.read(tmp_path, "c", corpus)[fold].readers()
        assert sorted(np.concatenate([rows for _, rows in readers])) == list(range(40))
        assert set(readers[0][0].entries["term"]) == set(texts[1 - fold :: 2])
        for lexicon, rows in readers:
            assert len(lexicon) and not set(lexicon.entries["term"]) & {texts[row] for row in rows}
    [(whole, rows)] = by_fold.read(tmp_path, "another", corpus)[1].readers()
    assert values(whole) == values(Lexicon.read(tmp_path).for_fold(0)) and len(rows) == 40


def test_scores_alone_are_refused():
    with pytest.raises(EmolibError, match="no labels"):
        lexicons(["a"], [[1]], {}, Task(kind="regression", targets=("valence",), ranges=((1, 5),)))
