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
from emolib.methods.baselines.params import BaselineNetworkConfig
from emolib.nn.batching import infer
from emolib.nn.context import windows
from emolib.text.hashing import word_digest
from emolib.text.tokens import Tokens


class BaselineConfig(Settings):
    """It holds all that is needed to build a network again."""

    variant: str
    network: BaselineNetworkConfig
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
    polarity: torch.Tensor | None = None
    """Only training has it: -1, 0 or 1 for each row."""

    @classmethod
    def of(
        cls, config: BaselineConfig, rows: pd.DataFrame, tokens: Tokens, vectors: WordVectors, sentences: torch.Tensor
    ) -> Examples:
        """They lie on the device of `sentences`. Word vectors are scaled to values of about 1."""
        found = lookup_with_names(vectors, tokens.words) if config.name_emoji else vectors.lookup(tokens.words)
        table = F.pad(F.normalize(torch.from_numpy(found)) * vectors.width**0.5, (0, 0, 0, 1))
        words = list(map(word_digest, tokens.words)) if config.hashed else tokens.words
        learned = F.pad(torch.from_numpy(pd.Index(config.vocabulary, object).get_indexer(words) + 1), (0, 1))
        cut = tokens.take(np.arange(len(rows)), config.network.max_tokens)
        context = windows(rows, config.network.han_context)
        return cls(cut, table.to(sentences.device), learned.to(sentences.device), context, sentences)


class WordEmbedding(nn.Module):
    def __init__(self, config: BaselineConfig) -> None:
        super().__init__()
        self.size = config.word_size + config.network.learned_width
        self.learned = nn.Embedding(len(config.vocabulary) + 1, config.network.learned_width)
        self.dropout = nn.Dropout1d(config.network.dropout)
        nn.init.zeros_(self.learned.weight)

    def forward(self, examples: Examples, rows: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
        """Give (rows, tokens, size) and each row's length, at least 1. Dropout removes a feature from a whole row."""
        tokens = examples.tokens.take(rows)
        device = examples.learned.device
        lengths = np.maximum(tokens.lengths, 1)
        grid = torch.from_numpy(tokens.padded(len(examples.learned) - 1, lengths.max())).to(device)
        learned = 10 * self.learned(examples.learned[grid])  # rare words get few steps in which to grow
        vectors = torch.cat([F.embedding(grid, examples.pretrained), learned], 2)
        return self.dropout(vectors.mT).mT, torch.from_numpy(lengths).to(device)


class Baseline(nn.Module):
    """`forward(examples, rows)` gives logits, unless a subclass has its own `loss` and `predict`."""

    def prepare(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> None:
        """Take what is not learned by gradient from the training rows."""

    def loss(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> torch.Tensor:
        return F.binary_cross_entropy_with_logits(self(examples, rows), labels)

    def predict(self, examples: Examples, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
        """Give the probabilities, and the labels if the network picks them itself."""
        return infer(self, lambda batch: self(examples, rows[batch]).sigmoid(), examples.tokens.lengths[rows]), None
