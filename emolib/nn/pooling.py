"""From the states of a padded batch to one vector a row."""

import torch
from torch import nn

from emolib.nn.grouped import tanh


def length_mask(lengths: torch.Tensor, steps: int) -> torch.Tensor:
    """The (rows, steps) mask is true at the places that are not padding."""
    return torch.arange(steps, device=lengths.device) < lengths[:, None]


class AttentionPooling(nn.Module):
    """This is the attention of Yang et al. (2016): a = softmax(tanh(W h + b) · u), s = Σ a h."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(size, size)
        self.context = nn.Linear(size, 1, bias=False)

    def forward(self, states: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """Pool (rows, steps, size) states. An empty row gets the mean of its padding."""
        scores = self.context(tanh(self.project(states))).squeeze(2)
        padding = ~length_mask(lengths, scores.shape[1])
        weights = scores.masked_fill(padding, torch.finfo(scores.dtype).min).softmax(1)
        return (weights[..., None] * states).sum(1)
