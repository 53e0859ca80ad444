import numpy as np
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from emolib.features.vader import SCORES, _Analyzer, vader

PHRASES = (
    "good,BAD,no,or,nor,not,never so,this,without doubt,at least,least,very,kind of,sort of,but,the bomb,"
    "kiss of death,to die for,yeah right,tea,!,😂,🔥"
)


def test_the_four_scores():
    # VADER rates `good` 1.9: the compound is 1.9 / sqrt(1.9² + 15), and the shares are 2.9 and 1 of 3.9.
    np.testing.assert_allclose(vader(["good tea"]), [[0.4404, 0.744, 0, 0.256]], atol=1e-6)


def test_the_scores_are_the_library_s_under_every_rule():
    rng, library = np.random.default_rng(0), SentimentIntensityAnalyzer()
    texts = [" ".join(rng.choice(PHRASES.split(","), size)) for size in rng.integers(0, 20, 2000)]
    expected = [[scores[name] for name in SCORES] for scores in map(library.polarity_scores, texts)]
    np.testing.assert_array_equal(vader(texts), np.float32(expected))


@pytest.mark.parametrize("piece", ["😍😭", "a good "])
def test_the_words_that_the_rules_read_grow_in_step_with_a_flood(monkeypatch, piece):
    read, check = [], SentimentIntensityAnalyzer._negation_check

    def counted(valence, words, *places):
        read.append(len(words))
        return check(valence, words, *places)

    monkeypatch.setattr(SentimentIntensityAnalyzer, "_negation_check", staticmethod(counted))
    vader([piece * 100])
    short = sum(read)
    read.clear()
    vader([piece * 400])
    assert 0 < sum(read) < 4.2 * short


def test_a_but_in_a_flood_costs_no_search_for_each_word():
    class Ratings(list):
        def index(self, *args):
            raise AssertionError("The ratings were searched.")

    assert _Analyzer._but_check(["nice", "But", "grim"], Ratings([2.0, 0, -2.0])) == [1.0, 0, -3.0]
