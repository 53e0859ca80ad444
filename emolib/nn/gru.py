"""One GRU layer with its backward pass written out, since PyTorch has no fused GRU for the CPU.

    r, z = σ(a_r + b_r), σ(a_z + b_z)     a = W_i x + bias, b = W_h h + bias
    n = tanh(a_n + r · b_n)
    h' = (1 - z) · n + z · h

Only what depends on the previous step is done step by step. The gates' derivatives and the weights' gradients are
computed for all steps at once. That saves calls, so it gains most in a narrow layer such as HAN's.
"""

from typing import Any

import torch
from torch import nn
from torch.nn import functional as F


def run_gru(layer: nn.GRU, inputs: torch.Tensor) -> torch.Tensor:
    """Compute `layer(inputs)[0]`, for one layer in one direction and (steps, rows, size) inputs."""
    input_weight, state_weight, input_bias, state_bias = layer.parameters()
    projected = F.linear(inputs, input_weight, input_bias)
    return _Steps.apply(projected, state_weight.to(projected.dtype), state_bias.to(projected.dtype))


class _Steps(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, a: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        steps, rows, _ = a.shape
        width = weight.shape[1]
        b = torch.empty_like(a)
        gates = a.new_empty(steps, rows, 2 * width)
        n = a.new_empty(steps, rows, width)
        h = a.new_zeros(steps + 1, rows, width)
        transposed = weight.T.contiguous()
        parts = (*a.split(2 * width, 2), b, *b.split(2 * width, 2), gates, *gates.chunk(2, 2), n, h[:-1], h[1:])
        for a_gates, a_n, b_all, b_gates, b_n, both, r, z, new, before, after in zip(*parts, strict=True):
            torch.addmm(bias, before, transposed, out=b_all)
            torch.add(a_gates, b_gates, out=both).sigmoid_()
            torch.addcmul(a_n, r, b_n, out=new).tanh_()
            torch.lerp(new, before, z, out=after)
        ctx.save_for_backward(weight, b[..., 2 * width :], gates, n, h)
        return h[1:].clone()

    @staticmethod
    def backward(ctx: Any, *grads: torch.Tensor) -> tuple:
        weight, b_n, gates, n, h = ctx.saved_tensors
        r, z = gates.chunk(2, 2)
        before = h[:-1]
        by_a_n = (1 - z) * (1 - n * n)  # ∂h' / ∂a_n, and likewise below
        by_b = torch.stack([by_a_n * b_n * r * (1 - r), (before - n) * z * (1 - z), by_a_n * r], 2)
        total = grads[0].clone(memory_format=torch.contiguous_format)  # gains what later steps send back
        totals = total.unbind()
        slopes = by_b.unbind()
        keeps = z.unbind()
        for step in reversed(range(len(total))):
            grad_b = slopes[step].mul_(totals[step][:, None]).flatten(1)
            if step:
                totals[step - 1].addcmul_(totals[step], keeps[step]).addmm_(grad_b, weight)
        grad_a = torch.cat([by_b[:, :, :2].flatten(2), by_a_n * total], 2)
        grad_b = by_b.view(-1, len(weight))
        return grad_a, grad_b.T @ before.flatten(0, 1), grad_b.sum(0)
