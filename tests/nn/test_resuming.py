"""A run that is killed and resumed ends where an undisturbed one does, whatever state it had."""

import numpy as np
import pytest
import torch
from torch import nn

from emolib.nn import loop, trainer
from emolib.nn.context import fit_in_runs
from emolib.nn.params import Training

ROWS = 24


class Killed(Exception):
    pass


@pytest.fixture(autouse=True)
def checkpoint_every_epoch(monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY", 0)


def train(state, kill_at=None, validated=True, channels_last=False, crowded=False, gain=1.0, rate=0.01, **options):
    """Returns the weights, the history and the next random number. An epoch has three steps."""
    torch.manual_seed(0)
    images, gold = torch.randn(ROWS, 3, 5, 5), torch.randn(ROWS)
    model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.Dropout(0.3), nn.Flatten(), nn.Linear(36, 1))
    if channels_last:
        model.to(memory_format=torch.channels_last)
    calls = []

    def error(rows):
        return (model(images[rows])[:, 0] - gold[rows]).square().mean()

    def loss(rows):
        calls.append(rows)
        if len(calls) == kill_at:
            raise Killed
        if crowded and len(calls) == 1:
            raise torch.OutOfMemoryError
        return gain * error(rows)

    def validate():
        return -error(np.arange(ROWS)).item()

    params = Training(device="cpu", batch_size=8, epochs=6, patience=2, learning_rate=rate, **options)
    history = fit_in_runs(model, loss, validate if validated else None, np.arange(ROWS), params, seed=1, state=state)
    return nn.utils.parameters_to_vector(w.contiguous() for w in model.parameters()).tolist(), history, torch.rand(1)


def check_resuming(state, **options):
    expected = train(None, **options)
    with pytest.raises(Killed):
        train(state, kill_at=11, **options)
    options.pop("crowded", None)
    assert train(state, **options) == expected
    assert train(state, **options) == expected  # now from the finished checkpoint


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"validated": False}, id="without validation"),
        pytest.param({"channels_last": True, "average": 1.0, "warmup": 0.2}, id="channels last"),
        pytest.param({"channels_last": True, "optimizer": "sgd", "momentum": 0.9}, id="channels last with SGD"),
        pytest.param({"crowded": True}, id="after memory ran out once"),
    ],
)
def test_a_resumed_run_equals_an_undisturbed_one(tmp_path, options):
    check_resuming(tmp_path / "state.safetensors", **options)


def test_the_gradient_scaler_goes_on_from_its_scale(tmp_path, monkeypatch):
    """The loss is so large that the first steps overflow and are skipped, while the scale comes down."""
    monkeypatch.setattr(trainer, "half_precision", lambda device: torch.float16)
    check_resuming(tmp_path / "state.safetensors", gain=4e34, validated=False, optimizer="sgd", rate=1e-36)
