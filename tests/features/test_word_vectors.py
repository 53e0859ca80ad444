import gzip
import json

import msgpack
import numpy as np
import pytest

from emolib.base.errors import EmolibError
from emolib.features.word_vectors import WordVectors
from emolib.featurize.builders.words import embed
from emolib.featurize.vector_files import read_vectors
from emolib.pretrained.hub import HubModel

LINES = b"glad 1 2\n. . . 0 0\nSad 3 4\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("glove.txt", LINES),
        ("fasttext.vec", b"3 2\r\n" + LINES.replace(b"\n", b" \r\n")),
        ("glove.txt.gz", gzip.compress(LINES)),
        ("word2vec.bin", b"2 2\nglad " + np.float32([1, 2]).tobytes() + b"Sad " + np.float32([3, 4]).tobytes()),
    ],
)
def test_vector_files(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_vectors(tmp_path / name).lower_cased().lookup(["sad", "glad"]).tolist() == [[3, 4], [1, 2]]


def test_a_cut_file_is_named_with_its_line(tmp_path):
    (tmp_path / "cut.txt").write_bytes(LINES + b"mad 5")
    with pytest.raises(EmolibError, match=r"cut\.txt.*line 4"):
        read_vectors(tmp_path / "cut.txt")


def test_spacy_tables_come_in_the_order_of_their_keys_which_is_by_frequency(tmp_path):
    keys = {3197928453018144401: 1, 8566208034543834098: 0}  # spaCy's documented hashes of coffee and apple
    (tmp_path / "key2row").write_bytes(msgpack.packb(keys))
    (tmp_path / "strings.json").write_text(json.dumps(["apple", "coffee", "without a vector", ""]))
    with (tmp_path / "vectors").open("wb") as file:
        np.save(file, np.eye(2, dtype=np.float32))
    vectors = read_vectors(tmp_path)
    assert vectors.lookup(["apple", "coffee"]).tolist() == [[1, 0], [0, 1]]
    assert list(vectors.pruned(1, []).rows) == ["coffee"]


def test_the_surface_form_comes_before_the_stem():
    vectors = WordVectors({"happy": 0, "happi": 1, "so": 2, "good": 3, "cheer": 4}, np.eye(5))
    assert vectors.find(["happy", "#happy", "soooo", "gooood", "cheering", "zzz"]).tolist() == [0, 0, 2, 3, 4, -1]


def test_an_unseen_word_gets_the_same_vector_in_any_company():
    vectors = WordVectors({"a": 0}, np.zeros((1, 2000)))
    alone, among = vectors.lookup(["blorp"], 0.25)[0], vectors.lookup(["snarf", "a", "blorp"], 0.25)
    assert np.array_equal(alone, among[2]) and abs(np.corrcoef(among[0], alone)[0, 1]) < 0.1
    assert abs(alone).max() <= 0.25 and alone.std() == pytest.approx(0.25 / 3**0.5, rel=0.05)


def test_pruning_keeps_frequent_words_and_the_corpus_s_own():
    vectors = WordVectors({word: row for row, word in enumerate("abcd")}, np.arange(4.0)[:, None]).pruned(2, ["#d"])
    assert sorted(vectors.rows) == ["a", "b", "d"] and vectors.lookup(["d"]).tolist() == [[3]]


def test_an_encoder_embeds_its_own_words_too_but_not_what_it_cannot_spell(tiny_encoder):
    vectors = embed(HubModel(name=str(tiny_encoder)), ["#blorp", "😀"], keep=500)
    assert (vectors.find(["#blorp", "about", "😀"]) >= 0).tolist() == [True, True, False]
