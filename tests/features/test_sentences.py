from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.corpus import Corpus, Meta
from emolib.features.encoder import SentenceEncoder
from emolib.features.sentence_vectors import SETTINGS, Encoding
from emolib.featurize.builders import sentences
from emolib.featurize.params import BuildRequest
from emolib.pretrained import cache, int8
from emolib.pretrained.emoji_names import EmojiNamer
from emolib.pretrained.texts import FrozenEncoder

TEXTS = ["the bus left early", "我很开心", "so " * 400, "the job is mine", "!", "今天不好", "the rain came again"]


def encoding(folder, **options):
    return Encoding(encoder={"name": str(folder)}, **options)


@pytest.mark.parametrize(("fast", "tolerance"), [(True, 0.02), (False, 0.002)])
def test_vectors_are_those_of_transformers_and_ignore_their_neighbours(tiny_encoder, monkeypatch, fast, tolerance):
    monkeypatch.setattr(int8, "is_fast", lambda: fast)
    settings = encoding(tiny_encoder, layers=(1, -1), pooling=("mean", "max", "first"))
    encoder = SentenceEncoder(settings)
    found = encoder(TEXTS)
    tokenizer, model = settings.encoder.load("AutoTokenizer"), settings.encoder.load("AutoModel")
    for text, vector in zip(TEXTS, found, strict=True):
        inputs = tokenizer(text, truncation=True, max_length=256, return_tensors="pt")
        states = torch.cat(model(**inputs, output_hidden_states=True).hidden_states[1:]).detach()
        expected = torch.cat([states.mean(1), states.amax(1), states[:, 0]], 1).mean(0)
        np.testing.assert_allclose(vector, expected, atol=tolerance)
        np.testing.assert_allclose(encoder([text])[0], vector, atol=0 if fast else tolerance, rtol=0)


def test_a_large_channel_costs_the_others_little():
    torch.manual_seed(0)
    layer, rows = torch.nn.Linear(64, 8), torch.randn(200, 64)
    rows[:, 3] += 300
    assert (int8.Int8Linear(layer.weight, layer.bias, rows[:100])(rows[100:]) - layer(rows[100:])).abs().max() < 0.03


def test_only_corrected_texts_are_encoded_again(tiny_encoder, tmp_path, monkeypatch):
    seen, encode = [], FrozenEncoder.__call__
    monkeypatch.setattr(
        FrozenEncoder, "__call__", lambda self, tokens: seen.append(len(tokens)) or encode(self, tokens)
    )
    monkeypatch.setattr(cache, "CHUNK", 16)
    request = BuildRequest(None, None, None, None, tmp_path / "cache")

    def build(texts, **options):
        seen.clear()
        corpus = Corpus(pd.DataFrame({"text": texts}), np.zeros((len(texts), 0)), Meta(tasks=()))
        return sentences.build(encoding(tiny_encoder, **options), replace(request, corpus=corpus)).values

    texts = [f"{'so ' * (number % 7)}{number}" for number in range(50)]
    before = build(texts)
    corrected = [f"{text} again" for text in texts[:10]]
    after = build(corrected + texts[10:])
    assert sum(seen) == len(corrected)
    np.testing.assert_array_equal(after[10:], before[10:])
    np.testing.assert_allclose(after[:10], SentenceEncoder(encoding(tiny_encoder))(corrected), atol=0.002)
    build(texts, layers=(1,))
    assert sum(seen) == 50


def test_a_layer_that_the_encoder_lacks_is_refused(tiny_encoder):
    with pytest.raises(EmolibError, match="has 2 layers"):
        SentenceEncoder(encoding(tiny_encoder, layers=(12,)))(["so"])


@pytest.mark.parametrize(("emoji", "other"), [("😭", "😍"), ("👍🏽", "👎🏽"), ("❤️", "💔"), ("🇳🇴", "🇯🇵")])
def test_a_run_of_an_emoji_reads_as_that_emoji_and_spares_the_word_before_it(tiny_encoder, emoji, other):
    texts = [emoji, emoji * 5, other * 5, f"the rain {emoji}", f"the rain{emoji * 2}"]
    one, run, other_run, apart, touching = SentenceEncoder(encoding(tiny_encoder))(texts)
    np.testing.assert_allclose([run, touching], [one, apart], atol=0.002)
    assert np.abs(run - other_run).max() > 0.02


def test_a_model_that_was_saved_without_emoji_names_goes_on_without_them(tiny_encoder, tmp_path):
    encoding(tiny_encoder).write(tmp_path)
    assert Encoding.read(tmp_path).name_emoji
    values = read_json(tmp_path / SETTINGS)
    del values["name_emoji"]
    write_json(tmp_path / SETTINGS, values)
    np.testing.assert_allclose(*SentenceEncoder(Encoding.read(tmp_path))(["😭", "😍"]), atol=0.002)


def test_only_the_start_of_an_endless_chain_of_joined_emoji_is_named():
    name = EmojiNamer(knows=lambda symbol: False)
    assert name("🐸\u200d" * 3000) == name("🐸\u200d" * 300)
    assert name("🐸\u200d" * 3).count("frog") == 3
