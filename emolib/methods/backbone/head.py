"""One linear head for all parts of a corpus, with a bias for each part.

A part's bias takes up how often its annotators use each label, so the shared weights need not. The parts of one
corpus, such as its languages, share a bias, since a saved model is not told which language it reads.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import nn

from emolib.nn.encoder import LinearHead
from emolib.pretrained.backbone import Head


class PartsHead(nn.Module):
    def __init__(self, sample: np.ndarray, priors: np.ndarray) -> None:
        super().__init__()
        self.shared = LinearHead(sample, np.zeros_like(priors[0]))
        self.biases = nn.Parameter(torch.from_numpy(priors))

    def forward(self, vectors: torch.Tensor, parts: np.ndarray) -> torch.Tensor:
        return self.shared(vectors) + self.biases[parts]

    @torch.no_grad()
    def start_from(self, earlier: Head, labels: Sequence[str], parts: Iterable[str]) -> None:
        """Give each label that an earlier head knows the logits that it had there."""
        own = [column for column, label in enumerate(labels) if label in earlier.labels]
        theirs = [earlier.labels.index(labels[column]) for column in own]
        weight = torch.from_numpy(earlier.weight[:, theirs])
        scaling = self.shared.scaling
        self.shared.output.weight[own] = weight.T / scaling.scale
        self.biases[:, own] = torch.from_numpy(earlier.biases_for(parts)[:, theirs]) + scaling.mean @ weight

    @torch.no_grad()
    def folded(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the weights and each part's biases for vectors that are not scaled."""
        width = self.shared.output.in_features
        at_zero = self.shared(self.biases.new_zeros(1, width))
        weight = self.shared(torch.eye(width, device=at_zero.device)) - at_zero
        return weight.cpu().numpy(), (self.biases + at_zero).cpu().numpy()
