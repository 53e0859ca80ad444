"""Convolution and max-pooling over word vectors (Kim 2014), as table look-ups.

A window's value is Σ_k W_k · e(token at t + k). So each distinct token of a batch is projected through every tap
once, and windows add their taps by index. Only a filter's best window receives a gradient, so the backward pass reads
one vector a tap.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F


class PooledConvolution(nn.Module):
    """Each width gives ReLU(max over windows). Texts end in zero vectors, so padding never changes a result."""

    def __init__(self, size: int, widths: Sequence[int], maps: int) -> None:
        super().__init__()
        self.widths = tuple(widths)
        bounds = [(width * size) ** -0.5 for width in widths for _ in range(width)]  # as Conv2d starts
        self.weight = nn.Parameter(torch.stack([torch.empty(maps, size).uniform_(-b, b) for b in bounds]))
        """(taps, maps, size): the taps of the first width, then of the second, and so on."""
        self.bias = nn.Parameter(torch.zeros(len(widths) * maps))

    def forward(self, table: torch.Tensor, grid: np.ndarray) -> torch.Tensor:
        """`grid` is (texts, length) rows of `table`, padded with the number of a zero row that is the table's last."""
        grid = np.pad(grid, ((0, 0), (0, max(self.widths))), constant_values=len(table) - 1)
        distinct, local = np.unique(grid, return_inverse=True)
        vectors = table.index_select(0, torch.from_numpy(distinct).to(table.device))
        ids = torch.from_numpy(local.reshape(grid.shape)).to(table.device)
        return F.relu(_BestWindows.apply(self.weight, vectors, ids, self.widths) + self.bias)


class _BestWindows(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, weight: torch.Tensor, vectors: torch.Tensor, ids: torch.Tensor, widths: tuple
    ) -> torch.Tensor:
        taps, maps, _ = weight.shape
        texts = len(ids)
        length = ids.shape[1] - max(widths) + 1  # the last window is all padding
        projected = _project(vectors, weight.flatten(0, 1)).view(-1, maps)  # (tokens × taps, maps)
        windows = ids.unfold(1, max(widths), 1) * taps  # (texts, length, widest)
        best = []
        places = []
        first = 0
        for width in widths:
            index = windows[..., :width] + torch.arange(first, first + width, device=ids.device)
            sums = F.embedding_bag(index.reshape(-1, width), projected, mode="sum")
            # max_pool2d is vectorised over channels when they come last; torch.max with indices is not.
            value, place = F.max_pool2d_with_indices(sums.view(texts, length, 1, maps).permute(0, 3, 1, 2), (length, 1))
            best.append(value.reshape(texts, maps))
            places += [place.reshape(texts, maps) + k for k in range(width)]
            first += width
        ctx.save_for_backward(weight, vectors, ids, torch.cat(places, 1))
        ctx.widths = widths
        return torch.cat(best, 1)

    @staticmethod
    def backward(ctx: Any, *grads: torch.Tensor) -> tuple:
        weight, vectors, ids, places = ctx.saved_tensors
        by_width = grads[0].to(vectors.dtype).chunk(len(ctx.widths), 1)
        grad = torch.cat([part for part, width in zip(by_width, ctx.widths, strict=True) for _ in range(width)], 1)
        tokens = ids.gather(1, places)  # (texts, taps × maps): the token under each tap of each best window
        to_taps = F.embedding_bag(tokens.T.contiguous(), vectors, mode="sum", per_sample_weights=grad.T.contiguous())
        to_vectors = None
        if ctx.needs_input_grad[1]:
            by_token = grad.new_zeros(len(vectors), grad.shape[1]).scatter_add_(0, tokens, grad)
            to_vectors = _project(by_token, weight.flatten(0, 1).T.contiguous())
        return to_taps.view(weight.shape), to_vectors, None, None


def _project(rows: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """Compute `rows @ weight.T` without gradients. On AMD processors oneDNN takes half the time of torch's default."""
    rows = rows.detach()
    weight = weight.detach()
    in_float32 = rows.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    if rows.is_cpu and in_float32 and torch.backends.mkldnn.is_available():
        return torch.nn.functional.linear(rows.to_mkldnn(), weight).to_dense()
    return rows @ weight.T
