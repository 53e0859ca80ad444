"""The branches, and the one softmax over them."""

from collections.abc import Iterable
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


class Dense(nn.Module):
    """A hidden layer over one vector a post: the mean of its words or emoji, or its image's features."""

    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, size: int, settings: Network, dropout: float = 0.0) -> None:
        super().__init__()
        self.width = settings.hidden
        self.register_buffer("centre", torch.zeros(size))
        self.register_buffer("scale", torch.ones(()))
        self.dropout, self.dense = nn.Dropout(dropout), nn.Linear(size, self.width)

    def standardise(self, chunks: Iterable[Batch], length: float) -> None:
        """Centre these inputs, and scale them to that root mean square length.

        Means of many words differ little from each other, and a layer would learn nothing from them before it stops.
        """
        count, moments = 0, torch.zeros(2, len(self.centre), dtype=torch.float64)
        for chunk in chunks:
            values = chunk.values[chunk.counts > 0].cpu().double()
            count, moments = count + len(values), moments + torch.stack([values.sum(0), values.square().sum(0)])
        mean, square = moments / max(count, 1)
        variance = float((square - mean.square()).sum())
        self.centre.copy_(mean)
        self.scale.fill_(length / variance**0.5 if variance > 1e-9 else 1.0)

    def forward(self, batch: Batch) -> torch.Tensor:
        return F.relu(self.dense(self.dropout((batch.values - self.centre) * self.scale)))


class Picture(Dense):
    """The ResNet's pooled features are cached, unless the ResNet is here to be trained."""

    def __init__(self, size: int, settings: Network, resnet: Any = None) -> None:
        super().__init__(size, settings, settings.image_dropout)
        self.resnet = resnet

    def forward(self, batch: Batch) -> torch.Tensor:
        if self.resnet is not None:  # its normalisation keeps ImageNet's statistics, which small batches would spoil
            batch = Batch(self.resnet.eval()(batch.values).pooler_output.flatten(1), batch.counts)
        return super().forward(batch)


class MultimodalNet(nn.Module):
    """One linear layer over the joined branches is the sum of one over each, which is how it is held here."""

    def __init__(
        self, branches: Branches, settings: Network, sizes: tuple[int, int], labels: int, resnet: Any = None
    ) -> None:
        """`sizes` are the widths of the word vectors and of the image features."""
        super().__init__()
        parts: dict[str, Attention | Dense] = {}
        if branches.text:
            parts["text"] = (Attention if branches.text == "attention" else Dense)(sizes[0], settings)
        if branches.emoji == "separate":
            parts["emoji"] = Dense(sizes[0], settings)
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
