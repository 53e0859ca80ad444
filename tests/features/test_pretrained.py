import subprocess
import sys

import numpy as np
import pytest
import torch

from emolib.pretrained.batching import pack, run_unpadded
from emolib.pretrained.hub import HubModel
from emolib.pretrained.texts import FrozenEncoder


@pytest.mark.parametrize("batch_tokens", [1, 16, 10_000])
def test_batches_hold_no_padding_keep_to_their_size_and_come_back_in_order(batch_tokens):
    rng = np.random.default_rng(0)
    rows = [rng.integers(1, 99, length).tolist() for length in rng.integers(0, 9, 200)]
    shapes = []

    def forward(ids):
        shapes.append(ids.shape)
        return ids.sum(1, keepdims=True)

    assert run_unpadded(forward, pack(rows), batch_tokens)[:, 0].tolist() == [sum(row) for row in rows]
    assert sum(texts * length for texts, length in shapes) == sum(len(row) or 1 for row in rows)
    assert all((texts - 1) * length < batch_tokens for texts, length in shapes)
    assert batch_tokens < 10_000 or len(shapes) == 8


def test_the_cache_never_serves_vectors_of_another_precision_or_pooling(tiny_encoder, tmp_path):
    source = HubModel(name=str(tiny_encoder))
    tokens = pack([[2, 9, 3], [2, 7, 8, 3], [2, 9, 3]])
    mean = FrozenEncoder(source, torch.device("cpu"))
    first = FrozenEncoder(source, torch.device("cpu"), pooling=("first",))
    with torch.autocast("cpu", torch.bfloat16):
        rough = mean.cached(tokens, tmp_path)
    for encoder in (mean, first):
        np.testing.assert_allclose(encoder.cached(tokens, tmp_path), encoder(tokens), atol=1e-6, rtol=0)
    assert np.abs(rough - mean(tokens)).max() > 1e-5

    again = FrozenEncoder(source, torch.device("cpu"))
    again.cached(tokens, tmp_path)
    assert "model" not in vars(again)


def test_the_tokenizer_and_the_runtime_import_without_the_training_stack():
    script = "import sys, emolib.pretrained.runtime, emolib.pretrained.tokenizer; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "emolib.methods"} & set(imported)
