import numpy as np

from emolib.features.handcrafted import Handcrafted, weighted_vectors
from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.lexicons.table import Lexicon
from emolib.text.tokenizer import Tokenizer

TRAIN = Tokenizer()(["tea toast", "tea jam", "tea"])
TFIDF = Tfidf.fit(TRAIN, TfidfParams(min_texts=1))


def test_word_vectors_are_weighted_by_tf_idf():
    tokens = Tokenizer()(["tea tea toast qwzx", "qwzx", "scone tea"])
    known = {"tea": [1, 0], "toast": [0, 1], "scone": [0, 2], "qwzx": [0, 0]}
    rare = np.log(4 / 2) + 1  # the idf of tea is 1
    expected = [np.array([2, rare]) / (2 + rare), [0, 0], np.array([1, 2 * rare]) / (1 + rare)]
    found = weighted_vectors(TFIDF, tokens, np.array([known[word] for word in tokens.words], np.float32))
    np.testing.assert_allclose(found, expected, rtol=1e-6)


def test_the_vector_has_the_announced_parts_and_survives_saving(tmp_path):
    Handcrafted(TFIDF, Lexicon.of([("jam", "a.joy", 2), ("tea", "b.score", -1)])).write(tmp_path)
    handcrafted, texts = Handcrafted.read(tmp_path), ["jam jam tea"]
    features = handcrafted.transform(texts, Tokenizer()(texts), np.ones((2, 3), np.float32))
    sizes = handcrafted.sizes(3)
    assert (features.ngrams.shape, features.dense.shape) == ((1, sizes.ngrams), (1, sizes.vector + sizes.scores))
    np.testing.assert_allclose(features.dense[0, :5], [1, 1, 1, np.log(5), -np.log(2)], rtol=1e-6)
