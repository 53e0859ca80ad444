"""What the neural baselines share: their inputs, their word embedding and their interface."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional as F

from emolib.base.settings import Settings
from emolib.features.emoji_names import lookup_with_names
from emolib.features.word_vectors import WordVectors
from emolib.methods.baselines.params import Network
from emolib.nn.batching import infer
from emolib.nn.context import windows
from emolib.text.hashing import word_digest
from emolib.text.tokens import Tokens


class Design(Settings):
    """All that is needed to build a network again."""

    variant: str
    network: Network
    labels: int
    sentence_size: int
    word_size: int
    vocabulary: tuple[str, ...]
    """The words that have a trained vector."""
    hashed: bool = False
    """Whether `vocabulary` holds the words' digests. The first release's models hold the words."""
    name_emoji: bool = False
    """Whether an emoji without a pretrained vector takes that of its name. The first release's models leave it 0."""


@dataclass(frozen=True)
class Examples:
    tokens: Tokens
    pretrained: torch.Tensor  # (words + padding, size)
    learned: torch.Tensor  # (words + padding): a place in the vocabulary from 1, or 0
    windows: np.ndarray
    sentences: torch.Tensor  # (rows, size)

    @classmethod
    def of(
        cls, design: Design, rows: pd.DataFrame, tokens: Tokens, vectors: WordVectors, sentences: torch.Tensor
    ) -> Examples:
        """On the device of `sentences`. Word vectors are scaled to values of about 1."""
        found = lookup_with_names(vectors, tokens.words) if design.name_emoji else vectors.lookup(tokens.words)
        table = F.pad(F.normalize(torch.from_numpy(found)) * vectors.width**0.5, (0, 0, 0, 1))
        words = list(map(word_digest, tokens.words)) if design.hashed else tokens.words
        learned = F.pad(torch.from_numpy(pd.Index(design.vocabulary, object).get_indexer(words) + 1), (0, 1))
        cut, window = tokens.take(np.arange(len(rows)), design.network.max_tokens), design.network.han_context
        return cls(cut, table.to(sentences.device), learned.to(sentences.device), windows(rows, window), sentences)


class Embedding(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.size = design.word_size + design.network.learned_width
        self.learned = nn.Embedding(len(design.vocabulary) + 1, design.network.learned_width)
        self.dropout = nn.Dropout1d(design.network.dropout)
        nn.init.zeros_(self.learned.weight)

    def forward(self, examples: Examples, rows: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
        """(rows, tokens, size) and each row's length, at least 1. Dropout removes a feature from a whole row."""
        tokens, device = examples.tokens.take(rows), examples.learned.device
        lengths = np.maximum(tokens.lengths, 1)
        grid = torch.from_numpy(tokens.padded(len(examples.learned) - 1, lengths.max())).to(device)
        learned = 10 * self.learned(examples.learned[grid])  # rare words get few steps in which to grow
        vectors = torch.cat([F.embedding(grid, examples.pretrained), learned], 2)
        return self.dropout(vectors.mT).mT, torch.from_numpy(lengths).to(device)


def inside(lengths: torch.Tensor, width: int) -> torch.Tensor:
    """(rows, width): which places are not padding."""
    return torch.arange(width, device=lengths.device) < lengths[:, None]


class Baseline(nn.Module):
    """`forward(examples, rows)` gives logits, unless a subclass has its own `loss` and `predict`."""

    def prepare(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> None:
        """Take what is not learned by gradient from the training rows."""

    def loss(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> torch.Tensor:
        return F.binary_cross_entropy_with_logits(self(examples, rows), labels)

    def predict(self, examples: Examples, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
        """Probabilities, and the labels if the network picks them itself."""
        return infer(self, lambda batch: self(examples, rows[batch]).sigmoid(), examples.tokens.lengths[rows]), None
