from math import exp, log

import pytest
import torch

from emolib.nn.losses import binary_focal_loss, multi_label_focal_loss, multi_label_loss

P = [[0.9, 0.2, 0.6, 0.4], [0.3, 0.5, 0.1, 0.8], [0.5, 0.5, 0.2, 0.7], [0.1, 0.2, 0.3, 0.4]]
Y = [[1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0], [1, 1, 1, 1]]
LOGITS, LABELS = torch.tensor(P).logit(), torch.tensor(Y).float()


def over_pairs(term):
    """The last two rows have no pair."""
    rows = [[term(p[k], p[m]) for k in range(4) for m in range(4) if y[k] > y[m]] for p, y in zip(P, Y, strict=True)]
    return sum(sum(terms) / len(terms) for terms in rows[:2]) / len(P)


@pytest.mark.parametrize(("w", "r"), [(0.4, 2), (0, 2), (1, 0.5)])
def test_the_multi_label_focal_loss_is_the_sum_over_pairs(w, r):
    expected = over_pairs(lambda k, m: (w * (1 - k) ** r + (1 - w) * m**r) * exp(-(k - m)))
    assert multi_label_focal_loss(LOGITS, LABELS, w, r).item() == pytest.approx(expected, rel=1e-5)


def test_the_multi_label_loss_is_bp_mll_s():
    assert multi_label_loss(LOGITS, LABELS).item() == pytest.approx(over_pairs(lambda k, m: exp(m - k)), rel=1e-5)


def test_the_binary_focal_loss_of_a_present_and_an_absent_label():
    expected = (-0.75 * 0.1**2 * log(0.9) - 0.25 * 0.2**2 * log(0.8)) / 2
    assert binary_focal_loss(LOGITS[:1, :2], LABELS[:1, :2], 0.75, 2).item() == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("loss", [binary_focal_loss, multi_label_focal_loss])
def test_gradients_stay_finite_for_certain_predictions(loss):
    logits = torch.tensor([[200.0, -200.0, 200.0, -200.0]], requires_grad=True)
    loss(logits, torch.tensor([[1.0, 1.0, 0.0, 0.0]]), 0.4, 0.5).backward()
    assert logits.grad.isfinite().all()
