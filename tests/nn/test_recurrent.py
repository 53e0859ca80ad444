import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from emolib.nn.recurrent import Recurrent


@pytest.mark.parametrize("cell", ["lstm", "gru"])
@pytest.mark.parametrize("bidirectional", [False, True])
def test_values_and_gradients_are_those_of_packed_sequences(cell, bidirectional):
    torch.manual_seed(0)
    ours = Recurrent(cell, 5, 4, layers=2, bidirectional=bidirectional)
    twin = getattr(nn, cell.upper())(5, 4, 2, batch_first=True, bidirectional=bidirectional)
    pairs = [
        (weight, getattr(twin, f"{name[:-1]}{number}{suffix}"))
        for layers, suffix in ((ours.forwards, ""), (ours.backwards, "_reverse"))
        for number, layer in enumerate(layers)
        for name, weight in layer.named_parameters()
    ]
    for weight, other in pairs:
        other.data.copy_(weight)
    inputs, lengths = torch.randn(3, 6, 5), torch.tensor([2, 6, 1])

    states = ours(inputs, lengths)
    packed, final = twin(pack_padded_sequence(inputs, lengths, batch_first=True, enforce_sorted=False))
    expected = pad_packed_sequence(packed, batch_first=True)[0]
    final = (final[0] if cell == "lstm" else final)[-1 - bidirectional :]
    torch.testing.assert_close(states, expected)
    torch.testing.assert_close(ours.last(states, lengths), torch.cat(list(final), 1))

    weights = torch.randn(states.shape)
    ((states + expected) * weights).sum().backward()
    for weight, other in pairs:
        torch.testing.assert_close(weight.grad, other.grad)


def test_an_empty_row_has_a_zero_state():
    layer, lengths = Recurrent("gru", 5, 4, bidirectional=True), torch.tensor([0, 3])
    last = layer.last(layer(torch.randn(2, 3, 5), lengths), lengths)
    assert not last[0].any() and last[1].all()
