"""The branches, and the one softmax over them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.multimodal.params import Branches, Network
from emolib.nn.recurrent import Recurrent


@dataclass(frozen=True)
class Batch:
    """One branch's input."""

    values: torch.Tensor
    """(posts, steps, size) vectors that are zero after each end, (posts, size) means, or images."""
    counts: torch.Tensor
    """(posts,): how many words, emoji or images each post has."""


class Attention(nn.Module):
    """A BiLSTM under the word attention of Yang et al. (2016): a = softmax(tanh(W h + b) · u), s = Σ a h."""

    def __init__(self, size: int, settings: Network) -> None:
        super().__init__()
        self.dropout = nn.Dropout(settings.dropout)
        self.lstm = Recurrent("lstm", size, settings.recurrent, bidirectional=True)
        self.width = self.lstm.size
        self.project, self.context = nn.Linear(self.width, self.width), nn.Linear(self.width, 1, bias=False)

    def forward(self, batch: Batch) -> torch.Tensor:
        words = batch.values * self.dropout(torch.ones_like(batch.values[:, :1]))  # one mask for all of a post's steps
        states = self.lstm(words, batch.counts)
        scores = self.context(2 * torch.sigmoid(2 * self.project(states)) - 1).squeeze(2)  # tanh, but faster on a CPU
        padding = torch.arange(scores.shape[1], device=scores.device) >= batch.counts[:, None]
        weights = scores.masked_fill(padding, torch.finfo(scores.dtype).min).softmax(1)
        return (weights[..., None] * states).sum(1)


class Bag(nn.Module):
    """A dense layer over the mean of a post's word or emoji vectors."""

    def __init__(self, size: int, settings: Network) -> None:
        super().__init__()
        self.width = settings.hidden
        self.dense = nn.Linear(size, self.width)

    def forward(self, batch: Batch) -> torch.Tensor:
        return F.relu(self.dense(batch.values))


class Picture(nn.Module):
    """A dense layer over a ResNet's pooled features, which are cached unless the ResNet is here to be trained."""

    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, size: int, settings: Network, resnet: Any = None) -> None:
        super().__init__()
        self.resnet, self.width = resnet, settings.hidden
        self.register_buffer("centre", torch.zeros(size))
        self.register_buffer("scale", torch.ones(()))
        self.dropout, self.dense = nn.Dropout(settings.image_dropout), nn.Linear(size, self.width)

    def forward(self, batch: Batch) -> torch.Tensor:
        features = batch.values
        if self.resnet is not None:  # its normalisation keeps ImageNet's statistics, which small batches would spoil
            features = self.resnet.eval()(features).pooler_output.flatten(1)
        return F.relu(self.dense(self.dropout((features - self.centre) * self.scale)))


class MultimodalNet(nn.Module):
    """One linear layer over the joined branches is the sum of one over each, which is how it is held here."""

    def __init__(
        self, branches: Branches, settings: Network, sizes: tuple[int, int], labels: int, resnet: Any = None
    ) -> None:
        """`sizes` are the widths of the word vectors and of the image features."""
        super().__init__()
        parts: dict[str, Attention | Bag | Picture] = {}
        if branches.text:
            parts["text"] = (Attention if branches.text == "attention" else Bag)(sizes[0], settings)
        if branches.emoji == "separate":
            parts["emoji"] = Bag(sizes[0], settings)
        if branches.image:
            parts["image"] = Picture(sizes[1], settings, resnet)
        self.settings, self.branches = settings, nn.ModuleDict(parts)
        self.outputs = nn.ModuleDict({name: nn.Linear(part.width, labels, bias=False) for name, part in parts.items()})
        self.dropout, self.bias = nn.Dropout(settings.dropout), nn.Parameter(torch.zeros(labels))

    def shares(self, batches: dict[str, Batch]) -> torch.Tensor:
        """(branches, posts, labels): what each branch adds to the logits. One that a post lacks adds nothing."""
        return torch.stack(
            [
                self.outputs[name](self.dropout(branch(batches[name]))) * (batches[name].counts > 0)[:, None]
                for name, branch in self.branches.items()
            ]
        )

    def forward(self, batches: dict[str, Batch]) -> torch.Tensor:
        return self.shares(batches).sum(0) + self.bias

    def loss(self, batches: dict[str, Batch], wanted: torch.Tensor) -> torch.Tensor:
        """The joint cross-entropy and each branch's own, so that the quickest to fit does not starve the others."""
        shares = self.shares(batches)
        entropy = partial(F.cross_entropy, target=wanted, label_smoothing=self.settings.smoothing)
        own = sum(entropy(share + self.bias) for share in shares) if len(shares) > 1 else 0
        return entropy(shares.sum(0) + self.bias) + self.settings.branch_loss * own
