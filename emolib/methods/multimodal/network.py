"""The branches, and the one softmax over them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.multimodal.params import Branches, MultimodalNetworkConfig
from emolib.nn.pooling import AttentionPooling
from emolib.nn.recurrent import Recurrent
from emolib.nn.scaling import Standardise


@dataclass(frozen=True)
class BranchBatch:
    """One branch reads this of a batch of posts."""

    values: torch.Tensor
    """(posts, steps, size) vectors that are zero after each end, (posts, size) means, or images."""
    counts: torch.Tensor
    """(posts,): how many words, emoji or images each post has."""


class AttentiveLstm(nn.Module):
    """A BiLSTM reads a post's words, and attention pools its states."""

    def __init__(self, size: int, config: MultimodalNetworkConfig) -> None:
        super().__init__()
        self.dropout = nn.Dropout(config.dropout)
        self.lstm = Recurrent("lstm", size, config.recurrent, bidirectional=True)
        self.width = self.lstm.size
        self.attention = AttentionPooling(self.width)

    def forward(self, batch: BranchBatch) -> torch.Tensor:
        words = batch.values * self.dropout(torch.ones_like(batch.values[:, :1]))  # one mask for all of a post's steps
        return self.attention(self.lstm(words, batch.counts), batch.counts)


class Dense(nn.Module):
    """A hidden layer reads one vector a post: the mean of its words or emoji, or its image's features.

    Means of many words differ little from each other, and without `scaler` it would learn nothing before it stops.
    """

    def __init__(self, size: int, config: MultimodalNetworkConfig, dropout: float = 0.0) -> None:
        super().__init__()
        self.width = config.hidden
        self.scaler = Standardise(size, one_scale=True)
        self.dropout = nn.Dropout(dropout)
        self.dense = nn.Linear(size, self.width)

    def forward(self, batch: BranchBatch) -> torch.Tensor:
        return F.relu(self.dense(self.dropout(self.scaler(batch.values))))


class Picture(Dense):
    """The image encoder's pooled vectors are cached, unless a ResNet is here to be trained."""

    def __init__(self, size: int, config: MultimodalNetworkConfig, resnet: Any = None) -> None:
        super().__init__(size, config, config.image_dropout)
        self.resnet = resnet

    def forward(self, batch: BranchBatch) -> torch.Tensor:
        if self.resnet is not None:  # its normalisation keeps ImageNet's statistics, which small batches would spoil
            batch = BranchBatch(self.resnet.eval()(batch.values).pooler_output.flatten(1), batch.counts)
        return super().forward(batch)


class MultimodalNetwork(nn.Module):
    """One linear layer over the joined branches is the sum of one over each, which is how it is held here."""

    def __init__(
        self,
        branches: Branches,
        config: MultimodalNetworkConfig,
        word_size: int,
        image_size: int,
        labels: int,
        resnet: Any = None,
    ) -> None:
        super().__init__()
        parts: dict[str, AttentiveLstm | Dense] = {}
        if branches.text == "attention":
            parts["text"] = AttentiveLstm(word_size, config)
        elif branches.text == "bow":
            parts["text"] = Dense(word_size, config)
        if branches.emoji == "separate":
            parts["emoji"] = Dense(word_size, config)
        if branches.image:
            parts["image"] = Picture(image_size, config, resnet)
        self.config = config
        self.branches = nn.ModuleDict(parts)
        self.outputs = nn.ModuleDict({name: nn.Linear(part.width, labels, bias=False) for name, part in parts.items()})
        self.dropout = nn.Dropout(config.dropout)
        self.bias = nn.Parameter(torch.zeros(labels))

    def branch_logits(self, batches: dict[str, BranchBatch]) -> torch.Tensor:
        """Stack what each branch adds to the (posts, labels) logits. One that a post lacks adds nothing."""
        return torch.stack(
            [
                self.outputs[name](self.dropout(branch(batches[name]))) * (batches[name].counts > 0)[:, None]
                for name, branch in self.branches.items()
            ]
        )

    def forward(self, batches: dict[str, BranchBatch]) -> torch.Tensor:
        return self.branch_logits(batches).sum(0) + self.bias

    def loss(self, batches: dict[str, BranchBatch], labels: torch.Tensor) -> torch.Tensor:
        """Each branch's cross-entropy is added to the joint one, so that the quickest to fit starves no other."""
        branch_logits = self.branch_logits(batches)
        entropy = partial(F.cross_entropy, target=labels, label_smoothing=self.config.smoothing)
        own = sum(entropy(logits + self.bias) for logits in branch_logits) if len(branch_logits) > 1 else 0
        return entropy(branch_logits.sum(0) + self.bias) + self.config.branch_loss * own
