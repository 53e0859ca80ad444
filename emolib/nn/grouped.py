"""Many layers of one shape, each with its own weights, computed as one. The first axis of a tensor is the group."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn


class GroupedLinear(nn.Module):
    def __init__(self, groups: int, size: int, width: int, fan_in: int | None = None) -> None:
        super().__init__()
        bound = (fan_in or size) ** -0.5  # as nn.Linear starts
        self.weight = nn.Parameter(torch.empty(groups, width, size).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.empty(groups, 1, width).uniform_(-bound, bound))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """Map (groups, rows, size), or (rows, size) that every group reads, to (groups, rows, width)."""
        if inputs.dim() == 3:
            return torch.baddbmm(self.bias, inputs, self.weight.mT)
        outputs = nn.functional.linear(inputs, self.weight.flatten(0, 1), self.bias.flatten())
        return outputs.view(len(inputs), len(self.weight), -1).transpose(0, 1)


class GroupedGru(nn.Module):
    """Each group has an `nn.GRU` in two parts, so an input that several steps read passes `gates` only once."""

    def __init__(self, groups: int, size: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.gates = GroupedLinear(groups, size, 3 * width, fan_in=width)
        self.hidden = GroupedLinear(groups, width, 3 * width)

    def forward(self, gates: torch.Tensor, counts: Sequence[int]) -> torch.Tensor:
        """Map (groups, places, 3 × width) gates to (groups, places, width) states.

        The places are packed step by step. `counts` has each step's rows, and rows that have ended drop off the end.
        """
        weight = self.hidden.weight.to(gates.dtype)
        bias = self.hidden.bias.to(gates.dtype)
        return _Recurrence.apply(gates, weight, bias, counts)


class _Recurrence(torch.autograd.Function):
    """[r, z] = σ(x_rz + W_rz h), n = tanh(x_n + r W_n h), h' = n + z (h - n).

    Autograd would compute and add up a gradient of W at every step. Here that is one product after the last.
    """

    @staticmethod
    def forward(
        ctx: Any, gates: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor, counts: Sequence[int]
    ) -> torch.Tensor:
        width = weight.shape[2]
        transposed = weight.mT.contiguous()
        states = [gates.new_zeros(len(gates), counts[0], width)]
        ctx.steps = []
        for step in gates.split(list(counts), 1):
            before = states[-1][:, : step.shape[1]].contiguous()
            held = torch.bmm(before, transposed).add_(bias) if ctx.steps else bias.repeat(1, counts[0], 1)
            held[..., : 2 * width].add_(step[..., : 2 * width]).sigmoid_()
            reset, update, remembered = held.chunk(3, 2)
            new = tanh(torch.addcmul(step[..., 2 * width :], reset, remembered))
            states.append(torch.lerp(new, before, update))
            ctx.steps.append((before, reset, update, remembered, new))
        ctx.save_for_backward(weight)
        ctx.counts = list(counts)
        ctx.layout = (gates.shape, gates.stride())
        return torch.cat(states[1:], 1)

    @staticmethod
    def backward(ctx: Any, *grads: torch.Tensor) -> tuple:
        (weight,) = ctx.saved_tensors
        grad = grads[0].clone()
        gates = grad.new_empty_strided(*ctx.layout)
        held = grad.new_empty(ctx.layout[0])
        carried = grad.new_zeros(len(grad), 0, grad.shape[2])
        parts = (tensor.split(ctx.counts, 1) for tensor in (grad, gates, held))
        steps = list(zip(ctx.steps, *parts, strict=True))
        for number in reversed(range(len(steps))):
            step, state, own_gates, own_held = steps[number]
            before, reset, update, remembered, new = step
            state[:, : carried.shape[1]] += carried
            kept = state * update
            to_new = torch.ops.aten.tanh_backward(state - kept, new)
            to_reset = torch.ops.aten.sigmoid_backward(to_new * remembered, reset)
            to_update = torch.ops.aten.sigmoid_backward((before - new).mul_(state), update)
            joined = torch.cat([to_reset, to_update, to_new], 2)
            own_gates.copy_(joined)
            joined.chunk(3, 2)[2].mul_(reset)
            own_held.copy_(joined)
            carried = torch.bmm(joined, weight).add_(kept) if number else kept
        return gates, held.mT @ torch.cat([step[0] for step in ctx.steps], 1), held.sum(1, keepdim=True), None


def tanh(values: torch.Tensor) -> torch.Tensor:
    """On AMD processors this takes a fraction of the time of `torch.tanh`, in float32."""
    return 2 * torch.sigmoid(2 * values) - 1 if values.dtype == torch.float32 else torch.tanh(values)
