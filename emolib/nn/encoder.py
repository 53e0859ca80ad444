"""A backbone that turns token ids into a vector, and a linear head with one logit for each target."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from emolib.nn.scaling import Standardise
from emolib.text.tokens import Tokens

HEAD_INPUT = 8.0
"""The head sees vectors of about this length, whatever their width, so that one learning rate suits all."""

Forward = Callable[[np.ndarray], torch.Tensor]
"""It takes row numbers, and returns a vector for each."""


class Batch(NamedTuple):
    ids: torch.Tensor  # (rows, longest)
    mask: torch.Tensor
    offsets: torch.Tensor
    """Where each token stands among all texts' tokens."""


class Collator:
    """It keeps texts' token ids on the device, and pads some rows of them into a batch."""

    def __init__(self, tokens: Tokens, device: torch.device) -> None:
        self.lengths = tokens.lengths
        self.device = device
        self.ids = torch.from_numpy(tokens.ids).to(device)
        self.offsets = torch.from_numpy(tokens.offsets).to(device)

    def __call__(self, rows: np.ndarray) -> Batch:
        """A short text is padded with its last token, which the mask hides."""
        index = torch.from_numpy(rows).to(self.device)
        offsets = self.offsets[index, None] + torch.arange(self.lengths[rows].max(), device=self.device)
        ends = self.offsets[index + 1, None]
        inside = offsets.minimum(ends - 1)
        return Batch(self.ids[inside], offsets < ends, inside)

    def feeding(self, backbone: nn.Module) -> Forward:
        return lambda rows: backbone(*self(rows)[:2])

    @property
    def inference_tokens(self) -> int:
        """A batch that is only scored holds this many padded tokens."""
        return 2048 if self.device.type == "cpu" else 32768


def mean_pool(states: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
    if mask is None:
        return states.mean(1)
    return (states.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class LinearHead(nn.Module):
    """It starts as the best constant guess, and always works in float32."""

    def __init__(self, sample: np.ndarray, prior: np.ndarray) -> None:
        super().__init__()
        width = sample.shape[1]
        self.scaling = Standardise(width, HEAD_INPUT / width**0.5)
        self.scaling.fit(torch.from_numpy(sample))
        self.output = nn.Linear(width, len(prior))
        with torch.no_grad():
            self.output.weight.zero_()
            self.output.bias.copy_(torch.from_numpy(prior))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        with torch.autocast(vectors.device.type, enabled=False):
            return self.output(self.scaling(vectors))


class EncoderNetwork(nn.Module):
    def __init__(self, backbone: nn.Module, head: nn.Module | None = None) -> None:
        super().__init__()
        self.backbone = backbone
        self.head = head or nn.Identity()

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        return self.head(self.backbone(ids, mask))
