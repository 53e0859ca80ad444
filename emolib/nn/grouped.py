"""Many layers of one shape, each with its own weights, computed as one. The first axis of a tensor is the group."""

from collections.abc import Iterable

import torch
from torch import nn


class GroupedLinear(nn.Module):
    def __init__(self, groups: int, size: int, width: int, fan_in: int | None = None) -> None:
        super().__init__()
        bound = (fan_in or size) ** -0.5  # as nn.Linear starts
        self.weight = nn.Parameter(torch.empty(groups, width, size).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.empty(groups, 1, width).uniform_(-bound, bound))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """(groups, rows, width) from (groups, rows, size), or from (rows, size) that every group reads."""
        if inputs.dim() == 3:
            return torch.baddbmm(self.bias, inputs, self.weight.mT)
        outputs = nn.functional.linear(inputs, self.weight.flatten(0, 1), self.bias.flatten())
        return outputs.view(len(inputs), len(self.weight), -1).transpose(0, 1)


class GroupedGru(nn.Module):
    """`nn.GRU` for each group, in two parts: an input that several steps read passes through `gates` only once."""

    def __init__(self, groups: int, size: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.gates = GroupedLinear(groups, size, 3 * width, fan_in=width)
        self.hidden = GroupedLinear(groups, width, 3 * width)

    def forward(self, steps: Iterable[torch.Tensor]) -> list[torch.Tensor]:
        """The states after each step of (groups, rows, 3 × width) gates. Rows that have ended drop off the end."""
        states: list[torch.Tensor] = []
        parts = [2 * self.width, self.width]
        for step in steps:
            state = states[-1][:, : step.shape[1]] if states else None
            switches, candidate = step.split(parts, 2)
            held = self.hidden.bias.to(step.dtype) if state is None else self.hidden(state)
            held_switches, held_candidate = held.split(parts, 2)
            reset, update = torch.sigmoid(switches + held_switches).chunk(2, 2)
            new = tanh(torch.addcmul(candidate, reset, held_candidate))
            states.append(new - update * new if state is None else torch.lerp(new, state, update))
        return states


def tanh(values: torch.Tensor) -> torch.Tensor:
    """On AMD processors this takes a fraction of the time of `torch.tanh`, in float32."""
    return 2 * torch.sigmoid(2 * values) - 1 if values.dtype == torch.float32 else torch.tanh(values)
