import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.textbook_ensemble import TextbookLexicon, loop_totals
from emolib.lexicons.matcher import Matcher, hashed
from emolib.lexicons.merge import side_by_side
from emolib.lexicons.table import Lexicon
from emolib.text.tokenizer import Tokenizer


def totals(texts, **lists):
    parts = {name: Lexicon.of((term, "x", value) for term, value in terms.items()) for name, terms in lists.items()}
    return Matcher(side_by_side(parts)).totals(Tokenizer()(texts)).tolist()


def test_a_phrase_hides_only_the_words_of_its_own_list():
    assert totals(["not good, good"], a={"not good": -3, "good": 2}, b={"good": 1}) == [[-1, 2]]


def test_a_hashtag_is_its_word_in_the_lists_that_lack_it():
    assert totals(["#glad", "glad"], a={"#glad": 5, "glad": 2}, b={"glad": 1}) == [[5, 1], [2, 1]]


def test_one_account_s_score_is_not_lent_to_every_mention():
    assert totals(["@ann http://b.example", "@bo hi"], a={"@bo": 5, "http://a.example": 1, "hi": 1}) == [[0], [1]]


def test_matches_come_in_reading_order_with_the_longest_first():
    matcher = Matcher(Lexicon.of([("a b c", "x", 1), ("a", "x", 2), ("b", "x", 3)]))
    found = matcher.find(Tokenizer()(["b", "", "a b c a b"]), nested=True)
    assert (found.text.tolist(), found.start.tolist()) == ([0, 2, 2, 2, 2, 2], [0, 1, 1, 2, 4, 5])
    assert (found.length.tolist(), matcher.values[found.term, 0].tolist()) == ([1, 3, 1, 1, 1, 1], [3, 1, 2, 3, 2, 3])


def phrases(most):
    return st.lists(st.sampled_from(["a", "b", "B", "#a", "#c", "!", "@x", "a_b"]), max_size=most).map(" ".join)


entries = st.lists(st.tuples(phrases(3), st.sampled_from("pq"), st.integers(1, 9)), min_size=1, max_size=8)


@given(entries, entries, st.lists(phrases(10), min_size=1, max_size=6))
def test_one_pass_gives_what_a_loop_over_each_list_gives(first, second, texts):
    parts, tokens = {"a": Lexicon.of(first), "b": Lexicon.of(second)}, Tokenizer()(texts)
    expected = loop_totals([TextbookLexicon(part) for part in parts.values()], tokens.to_lists())
    np.testing.assert_allclose(Matcher(side_by_side(parts)).totals(tokens), expected, rtol=1e-5)


@given(entries, entries, st.lists(phrases(10), min_size=1, max_size=6))
def test_a_hashed_lexicon_matches_what_its_words_did(first, second, texts):
    lexicon, tokens = side_by_side({"a": Lexicon.of(first), "b": Lexicon.of(second)}), Tokenizer()(texts)
    np.testing.assert_allclose(Matcher(hashed(lexicon)).totals(tokens), Matcher(lexicon).totals(tokens), rtol=1e-6)
