from itertools import count

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from emolib.base.errors import EmolibError
from emolib.nn import loop
from emolib.nn.batching import infer, shuffled
from emolib.nn.params import Training


class Killed(Exception):
    pass


def train(params, state=None, kill_at=None, scores=None, device="cpu"):
    torch.manual_seed(0)
    x = torch.randn(40, 3, device=device)
    model = nn.Sequential(nn.Linear(3, 8), nn.Dropout(0.3), nn.Linear(8, 1)).to(device)
    steps, seen = [], []

    def error(rows):
        return (model(x[rows])[:, 0] - x[rows].sum(1)).square().mean()

    def loss(rows):
        steps.append(rows)
        if len(steps) == kill_at:
            raise Killed
        return error(rows)

    def validate():
        seen.append(model[0].weight.detach().clone())
        return scores[len(seen) - 1] if scores else -error(np.arange(40)).item()

    history = loop.fit(model, loss, validate, np.ones(40), params, seed=1, state=state)
    return model[0].weight, history, len(steps), seen


@pytest.mark.parametrize("options", [{"average": 2.0, "clip": 1.0}, {"optimizer": "sgd", "momentum": 0.9}])
def test_a_killed_run_resumes_to_the_same_weights(tmp_path, monkeypatch, options):
    monkeypatch.setattr(loop, "SAVE_EVERY", 0)
    params, state = Training(batch_size=10, epochs=6, learning_rate=0.01, **options), tmp_path / "state.safetensors"
    weight, history, steps, _ = train(params)
    with pytest.raises(Killed):
        train(params, state, kill_at=14)
    for remaining in (steps - 12, 0):
        resumed = train(params, state)
        assert torch.equal(resumed[0], weight) and resumed[1:3] == (history, remaining)


def test_early_stopping_keeps_the_best_epoch():
    weight, history, _, seen = train(Training(patience=2, average=1), scores=[0.1, 0.5, 0.5, 0.4, 0.9])
    assert history.validation == [0.1, 0.5, 0.5, 0.4] and torch.equal(weight, seen[1])


def test_divergence_is_explained():
    with pytest.raises(EmolibError, match="Lower `learning_rate`"):
        train(Training(optimizer="sgd", learning_rate=1e9, batch_size=2))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_mixed_precision_learns_on_a_gpu():
    history = train(Training(batch_size=10, epochs=20, learning_rate=0.05), device="cuda")[1]
    assert history.loss[-1] < history.loss[0] / 2


@given(st.lists(st.integers(0, 50), min_size=1, max_size=200), st.integers(1, 9))
def test_batches_hold_each_row_once_and_inference_keeps_the_order(lengths, size):
    lengths = np.array(lengths)
    batches = shuffled(lengths, size, np.random.default_rng(0))
    assert sorted(np.concatenate(batches)) == list(range(len(lengths))) and max(map(len, batches)) <= size
    assert infer(nn.Identity(), torch.from_numpy, lengths, budget=60).tolist() == list(range(len(lengths)))


@given(st.lists(st.integers(1, 50), min_size=1, max_size=200), st.integers(50, 300))
def test_batches_keep_to_a_token_budget(lengths, budget):
    lengths = np.array(lengths)
    batches = shuffled(lengths, 16, np.random.default_rng(0), budget)
    assert sorted(np.concatenate(batches)) == list(range(len(lengths)))
    assert all(len(batch) * lengths[batch].max() <= budget for batch in batches)


def line(params, fits=99, rates=None):
    """SGD on a loss whose gradient is a batch's mean row number, for two weights."""
    model = nn.Sequential(nn.Linear(1, 1, bias=False), nn.Linear(1, 1, bias=False))
    for weight in model.parameters():
        nn.init.zeros_(weight)

    def loss(rows):
        if len(rows) > fits:
            raise torch.OutOfMemoryError
        return sum(weight.sum() for weight in model.parameters()) * rows.mean()

    loop.fit(model, loss, count().__next__, np.arange(1, 9), params, seed=0, rates=rates and {model[1]: rates})
    return [-weight.item() for weight in model.parameters()]


def test_the_rate_rises_and_falls_and_a_part_may_have_its_own():
    params = Training(optimizer="sgd", learning_rate=1, batch_size=8, epochs=4, warmup=0.25)
    assert line(params, rates=0.1) == pytest.approx([3.5 * rate * (1 / 2 + 5 / 6 + 3 / 6 + 1 / 6) for rate in (1, 0.1)])


def test_each_row_counts_alike_in_batches_of_different_sizes():
    params = Training(optimizer="sgd", learning_rate=1, batch_size=4, batch_tokens=16, epochs=1)
    assert line(params)[0] == pytest.approx(3 * 3.5)  # batches of 4, 2 and 2 rows


def test_running_out_of_memory_changes_only_how_many_rows_go_at_once():
    params = Training(optimizer="sgd", learning_rate=1, batch_size=8, epochs=2)
    assert line(params, fits=3) == pytest.approx(line(params))
    with pytest.raises(EmolibError, match="out of memory on a single row"):
        line(params, fits=0)

    def forward(rows):
        if len(rows) > 2:
            raise torch.OutOfMemoryError
        return torch.from_numpy(rows)

    assert infer(nn.Identity(), forward, np.full(9, 5)).tolist() == list(range(9))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_that_really_runs_out_of_memory_goes_on():
    model, total = nn.Linear(1, 1).cuda(), torch.cuda.mem_get_info()[1]

    def loss(rows):
        torch.empty(len(rows) * total // 16, dtype=torch.uint8, device="cuda")
        return model(torch.ones(len(rows), 1, device="cuda")).square().mean()

    history = loop.fit(model, loss, lambda: 0, np.ones(64), Training(batch_size=32, epochs=3), seed=0)
    assert history.loss[-1] < history.loss[0]
