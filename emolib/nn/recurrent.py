"""LSTM and GRU layers over rows of different lengths.

Packed sequences take PyTorch off its fused CPU kernels. Padding that follows a row cannot reach that row's states,
so nothing is packed here: the backward direction reads each row reversed within its own length, and so meets the
padding last too. Batches from `batching` hold little padding.
"""

from typing import Literal

import torch
from torch import nn

from emolib.nn.gru import run_gru

Cell = Literal["lstm", "gru"]


class Recurrent(nn.Module):
    """It gives the same values as `nn.LSTM` or `nn.GRU` on a packed sequence. `width` is that of one direction."""

    def __init__(self, cell: Cell, size: int, width: int, layers: int = 1, bidirectional: bool = False) -> None:
        super().__init__()
        kind = nn.LSTM if cell == "lstm" else nn.GRU
        self.width = width
        self.size = 2 * width if bidirectional else width
        sizes = [size] + [self.size] * (layers - 1)
        self.forwards = nn.ModuleList(kind(size, width) for size in sizes)
        self.backwards = nn.ModuleList(kind(size, width) for size in sizes if bidirectional)

    def forward(self, inputs: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """Map (rows, steps, size) to the top layer's (rows, steps, `self.size`), zero after each row's end."""
        steps = torch.arange(inputs.shape[1], device=inputs.device)[:, None]
        inside = steps < lengths
        mirrored_steps = torch.where(inside, lengths - 1 - steps, steps)
        mirror = mirrored_steps * len(lengths) + torch.arange(len(lengths), device=inputs.device)

        def reverse(values: torch.Tensor) -> torch.Tensor:
            return values.flatten(0, 1).index_select(0, mirror.flatten()).view(values.shape)

        states = inputs.transpose(0, 1).contiguous()
        for number, layer in enumerate(self.forwards):
            ahead = _run(layer, states)
            if self.backwards:
                ahead = torch.cat([ahead, reverse(_run(self.backwards[number], reverse(states)))], 2)
            states = ahead
        return (states * inside[..., None]).transpose(0, 1)

    def last(self, states: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """Take each direction's state once it has read the whole row. That of an empty row is zero."""
        ends = states[torch.arange(len(states), device=states.device), (lengths - 1).clamp(min=0)]
        return torch.cat([ends[:, : self.width], states[:, 0, self.width :]], 1)


def _run(layer: nn.Module, inputs: torch.Tensor) -> torch.Tensor:
    return run_gru(layer, inputs) if isinstance(layer, nn.GRU) and inputs.is_cpu else layer(inputs)[0]
