import emoji
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.text.clean import clean
from emolib.text.hashing import word_keys
from emolib.text.tokenizer import Tokenizer, split
from emolib.text.tokens import Tokens

texts = st.lists(
    st.text(st.sampled_from([*"ab AB#@:)'’.1\t好开心é", "😀", "🏽", "\u200d", "\ufe0f"]), max_size=20), max_size=6
)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can’t BELIEVE it’s Ann's :)", "i can't believe it 's ann 's :)"),
        ("#Happy#thankful, @pal http://a.example/x?y", "#happy #thankful , <user> <url>"),
        ("3.50 for tea... wow!! <3", "3.50 for tea ... wow ! ! <3"),
        ("yes👩🏽‍💻🇳🇴🇸🇪❤️❤", "yes 👩🏽‍💻 🇳🇴 🇸🇪 ❤ ❤"),
        ("我今天很happy！", "我 今天 很 happy !"),
    ],
)
def test_tokens(text, tokens):
    assert split(text) == tokens.split()


def test_every_emoji_is_one_token():
    whole = [sequence for sequence, about in emoji.EMOJI_DATA.items() if about["status"] != emoji.STATUS["component"]]
    assert [
        sequence for sequence in whole if split(f"a{sequence}b") != ["a", sequence.replace("\ufe0f", ""), "b"]
    ] == []


@given(texts)
def test_many_texts_at_once_give_each_one_s_own_tokens(texts):
    expected = [[token for piece in text.split() for token in split(piece)] for text in texts]
    assert Tokenizer()(texts).to_lists() == expected


@given(texts)
def test_tokens_survive_writing(tmp_path_factory, texts):
    folder, tokens = tmp_path_factory.mktemp("tokens"), Tokenizer()(texts)
    tokens.write(folder)
    assert Tokens.read(folder).to_lists() == tokens.to_lists()


def test_the_paper_s_filters():
    tokenizer = Tokenizer(stop_words=False, numbers=False, punctuation=False)
    assert tokenizer(["The 2 dogs, barking!", "of 10"]).to_lists() == [["dogs", "barking"], []]


def test_cleaning_mends_entities_double_encoding_and_cut_emoji():
    broken = ["a &amp;amp; b\n c", "so cute 😍".encode().decode("latin-1"), "cut \ud83d", "de\u0301ja\u0300 <PERSON>"]
    assert clean(broken) == ["a & b c", "so cute 😍", "cut \ufffd", "déjà <PERSON>"]


def test_word_keys_never_change_since_saved_models_hold_them():
    assert word_keys(["joy", "yoj", "好"]).tolist() == [10892416887042363659, 4791114244581878625, 2167526941032166406]
