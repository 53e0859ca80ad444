from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from emolib.corpora.ingest import assemble
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.enhancement.enhance import enhance
from emolib.enhancement.formulas import ewlle, lle, mwle
from emolib.enhancement.params import TargetParams
from emolib.enhancement.votes import balanced, count_votes
from emolib.enhancement.wheel import WHEEL, gaussians
from emolib.lexicons.table import Lexicon
from emolib.text.tokenizer import Tokenizer

LABELS = ["anger", "sadness", "joy"]
SAD = np.array([[0.0, 1, 0]])


def votes(**counts):
    return np.array([[counts.get(emotion, 0) for emotion in WHEEL]], float)


def gaussian(*distances):
    weights = np.exp(-np.square(distances) / 2)
    return weights / weights.sum()


def test_the_gaussian_over_the_whole_wheel():
    expected = [0.3990, 0.2420, 0.0540, 0.0044, 0.0001, 0.0044, 0.0540, 0.2420]
    assert_allclose(gaussians(WHEEL, 1.0)[0], expected, atol=6e-5)


def test_mwle_normalises_over_the_corpus_s_labels():
    assert_allclose(mwle(SAD, LABELS)[0], gaussian(2, 0, 4))
    assert_allclose(mwle(SAD, LABELS, floor=0.3)[0], (gaussian(2, 0, 4) + 0.1) / 1.3)


def test_lle_shares_the_rest_by_word_counts():
    assert_allclose(lle(SAD, LABELS, votes(anger=3, sadness=5, joy=1, fear=9)), [[0.15, 0.8, 0.05]])
    assert_allclose(lle(SAD, LABELS, votes(sadness=2, fear=1)), SAD)


def test_ewlle_averages_over_every_label_of_every_word():
    words = (2 * gaussian(2, 4, 0) + gaussian(4, 2, 2)) / 3  # joy twice, and fear, which the corpus lacks
    assert_allclose(ewlle(SAD, LABELS, votes(joy=2, fear=1), 0.8)[0], 0.8 * gaussian(2, 0, 4) + 0.2 * words)
    assert_allclose(ewlle(SAD, LABELS, votes(), 0.0)[0], gaussian(2, 0, 4))


def test_a_label_off_the_wheel_stays_one_hot_and_gets_no_share():
    labels, onehot, counts = ["Happy", "guilt", "anger"], np.eye(3), votes(joy=1, anger=2).repeat(3, 0)
    for found in (mwle(onehot, labels), lle(onehot, labels, counts), ewlle(onehot, labels, counts, 0.8)):
        assert found[1].tolist() == [0, 1, 0] == found[:, 1].tolist()
        assert 0 < found[0, 2] < 0.5
        assert_allclose(found.sum(1), 1)


def test_stop_words_do_not_vote_unless_asked():
    lexicon = Lexicon.of([("have", "joy", 1), ("grim", "fear", 1), ("grim", "sadness", 1)])
    tokens = Tokenizer()(["We have grim, grim news"])
    assert_allclose(count_votes(lexicon, tokens, stop_words=False), votes(fear=2, sadness=2))
    assert_allclose(count_votes(lexicon, tokens, stop_words=True), votes(fear=2, sadness=2, joy=1))


def test_balancing_looks_only_at_training_texts():
    counts = np.vstack([votes(joy=6, fear=1), votes(joy=2, fear=1), votes(joy=80)])
    assert_allclose(
        balanced(counts, np.arange(2)), np.vstack([votes(joy=0.75, fear=0.5), votes(joy=0.25, fear=0.5), votes(joy=10)])
    )


def test_a_teacher_never_learns_from_a_row_it_scores_or_from_a_test_row():
    frame = pd.DataFrame({"text": [f"note {row % 90}" for row in range(120)]})
    corpus = assemble(Rows.single(frame, ["joy", "fear", "anger"] * 40), SplitParams(folds=3))
    text, calls = corpus.rows["text"].to_numpy(), []

    def teacher(seen, tokens, fold):
        assert not set(text[fold.train]) & set(text[fold.test])
        calls.append(np.flatnonzero(np.isnan(seen.targets[:, 0])).tolist())
        return np.tile([1.0, 0, 0], (len(fold.test), 1))

    params = TargetParams(corpus="c", lexicon="none", enhancers={"distilled": {"lambda": 0.25, "inner_folds": 2}})
    targets = enhance(corpus, Tokenizer()(text.tolist()), None, params, teacher)
    assert calls == [fold.test.tolist() for fold in corpus.fits() for _ in range(2)]
    assert targets.get("distilled", 2) == pytest.approx(0.25 * corpus.targets + [0.75, 0, 0])


def test_only_given_sees_more_of_a_distribution_than_its_top_label():
    shares = np.random.default_rng(0).dirichlet(np.ones(3), 30)
    frame = pd.DataFrame({"text": [f"note {row}" for row in range(30)]})
    single = assemble(Rows.single(frame, ["joy", "fear", "anger"] * 10), SplitParams())
    task = single.tasks[0].model_copy(update={"kind": "distribution"})
    corpus = replace(single, targets=shares, meta=single.meta.model_copy(update={"tasks": (task,)}))
    params = TargetParams(corpus="c", lexicon="none", enhancers={"given": {}, "onehot": {}})
    targets = enhance(corpus, Tokenizer()(frame["text"].tolist()), None, params, None)
    assert targets.get("given", 0) == pytest.approx(shares)
    assert (targets.get("onehot", 0) == np.eye(3)[shares.argmax(1)]).all()
