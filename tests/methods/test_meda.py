import numpy as np
import pandas as pd
import pytest
import torch
from torch.testing import assert_close

from benchmarks.textbook_meda import TextbookMeda
from emolib.corpus import Corpus, Meta, Task
from emolib.features.word_vectors import WordVectors
from emolib.lexicons.table import Lexicon
from emolib.methods.meda.inputs import INTENSITY_GAIN, EmotionWords, Sentences
from emolib.methods.meda.network import Meda
from emolib.methods.meda.params import MedaConfig, Pretraining
from emolib.nn.context import windows
from emolib.nn.losses import multi_label_focal_loss
from emolib.text.tokenizer import Tokenizer
from emolib.training.polarity import polarity


@pytest.mark.parametrize("counts", [(2, 0, 4, 1, 3, 4, 1, 2), (0,) * 8])
def test_outputs_and_gradients_equal_the_textbook_version_s(counts):
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    config = MedaConfig(slots=4, word_width=5, attention_width=3, width=6, dropout=0, input_dropout=0)
    grid = rng.integers(1, 9, (8, 4)) * (np.arange(4) < np.array(counts)[:, None])
    words = EmotionWords(rng.normal(size=(9, 7)).astype(np.float32), grid)
    rows = pd.DataFrame({"document": [*"aaaaabb", ""]})
    sentences = Sentences.of(rows, rng.normal(size=(8, 10)), words, config, torch.device("cpu"))
    ours = Meda(3, 10, 7, config)
    ours.ecorl.order.copy_(torch.tensor([2, 0, 1]))
    textbook, batch = TextbookMeda(ours), np.array([4, 7, 1, 6, 3])

    found, expected = ours(sentences, batch), textbook(sentences, batch)
    assert_close(found, expected)
    known = ours.encoders(sentences, np.arange(8)).transpose(0, 1)
    assert_close(ours(sentences, batch, known), expected)
    for logits in (found, expected):
        (1000 * multi_label_focal_loss(logits, torch.eye(3)[[0, 1, 2, 0, 1]], 0.4, 2)).backward()
    for weight in ours.parameters():
        weight.data = torch.zeros_like(weight) if weight.grad is None else weight.grad
    for gradient, weight in zip(TextbookMeda(ours).parameters(), textbook.parameters(), strict=True):
        assert_close(gradient.data, weight.grad, atol=1e-4, rtol=1e-4)


def test_context_repeats_the_first_sentence_and_never_crosses_documents():
    found = windows(pd.DataFrame({"document": ["", "", "a", "a", "a", "a", "b"]}), 2)
    assert found.tolist() == [[0, 0, 0], [1, 1, 1], [2, 2, 2], [2, 2, 3], [2, 3, 4], [3, 4, 5], [6, 6, 6]]
    assert windows(pd.DataFrame({"text": ["x", "y"]}), 1).tolist() == [[0, 0], [1, 1]]


def test_emotion_words_are_a_word_vector_and_the_intensities_of_the_row_s_own_lexicon():
    vectors = WordVectors({"开心": 0, "fed": 1, "up": 2}, np.array([[0, 2], [3, 0], [0, 4]], np.float32))
    whole = Lexicon.of([("开心", "joy", 0.7), ("fed_up", "anger", 0.5)])
    readers = [(whole, np.array([0, 1])), (Lexicon.of([("开心", "joy", 0.2)]), np.array([2]))]
    tokens = Tokenizer()(["我很开心but fed up, fed up", "nothing", "fed up开心"])
    words = EmotionWords.find(tokens, readers, vectors, slots=2)
    none = [0, 0, 0, 0]
    expected = [[[0, 1, 0, 0.7], [0.6, 0.8, 0.5, 0]], [none, none], [[0, 1, 0, 0.2], none]]
    np.testing.assert_allclose(words.table[words.grid] / [1, 1, INTENSITY_GAIN, INTENSITY_GAIN], expected, atol=1e-6)


def test_polarity_is_the_annotation_or_the_side_that_the_labels_take():
    meta = Meta(tasks=(Task(kind="multi", targets=("Joy", "fear", "surprise")),))
    targets = np.array([[1, 0, 1], [0, 0.3, 0], [1, 1, 0], [0, 0, 1]])
    assert polarity(Corpus(pd.DataFrame(index=range(4)), targets, meta), Pretraining()).tolist() == [1, -1, 0, 0]
    annotated = Corpus(pd.DataFrame({"polarity": [-1, 1, None, 0]}), targets, meta)
    assert polarity(annotated, Pretraining()).tolist() == [-1, 1, 0, 0]
