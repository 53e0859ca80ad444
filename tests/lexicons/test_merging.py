import pytest

from emolib.base.errors import EmolibError
from emolib.lexicons.matcher import Matcher
from emolib.lexicons.merge import side_by_side, union
from emolib.lexicons.params import WordlistParams
from emolib.lexicons.table import Lexicon
from emolib.text.tokenizer import Tokenizer


def read(reader, path, text):
    path.write_text(text)
    return WordlistParams(reader=reader, path=str(path)).read()


def test_a_union_keeps_the_shared_emotions_and_cells_equal_to_one(tmp_path):
    first = read(
        "emolex", tmp_path / "a.txt", "A preamble\n\nnull\tsadness\t1\nnull\tfear\t0\npal\ttrust\t1\nboo\tfear\t1\n"
    )
    second = read("emosenticnet", tmp_path / "b.csv", "Concepts,Sad,Fear \r\nboo,1,1\r\nlet_down,1,0\r\nodd,10,2\r\n")
    merged = union({"a": first, "b": second})
    expected = [["boo", "fear", 1], ["boo", "sadness", 1], ["let_down", "sadness", 1], ["null", "sadness", 1]]
    assert merged.entries.to_numpy().tolist() == expected
    assert merged.summary() == "3 entries, 1.33 labels each"


def test_lexicons_without_a_shared_category_can_only_stand_side_by_side():
    parts = {"a": Lexicon.of([("boo", "fear", 1)]), "b": Lexicon.of([("boo", "score", -2)])}
    assert side_by_side(parts).entries["category"].tolist() == ["a.fear", "b.score"]
    with pytest.raises(EmolibError, match="share no category"):
        union(parts)


def test_a_phrase_hides_its_words_and_never_spans_two_texts():
    matcher = Matcher(Lexicon.of([("over_the_moon", "joy", 1), ("over", "sadness", 1), ("moon", "wonder", 1)]))
    tokens = Tokenizer()(["Over the moon, but it is #over", "over the", "moon", ""])
    assert matcher.sums(matcher.find(tokens), 4).tolist() == [[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]
