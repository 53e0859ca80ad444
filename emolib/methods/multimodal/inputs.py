"""From posts to each branch's batches."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional as F

from emolib.features.emoji import lookup_emoji
from emolib.features.word_vectors import WordVectors
from emolib.methods.multimodal.config import MultimodalConfig
from emolib.methods.multimodal.network import BranchBatch
from emolib.pretrained.images import READ, ImageEncoder, ImageFeatures
from emolib.text.captions import is_emoji
from emolib.text.tokens import Tokens

UNSEEN = 0.25
"""A word without a vector gets a fixed one, uniform within ± this."""

ROW_COST = 8
PIXELS_COST = 256
"""A post's memory beside its words, and that of an image inside a ResNet, in tokens. They bound a batch's size."""


@dataclass(frozen=True)
class CaptionVectors:
    """Words and emoji lie in one space."""

    words: WordVectors
    emoji: WordVectors

    def table(self, tokens: Tokens) -> torch.Tensor:
        """The table has a row for each distinct token, and a last row of zeros for padding."""
        table = np.zeros((len(tokens.words) + 1, self.words.width), np.float32)
        emoji = is_emoji(tokens.words)
        plain = np.flatnonzero(~emoji)
        pictured = np.flatnonzero(emoji)
        table[plain] = self.words.lookup([tokens.words[i] for i in plain], UNSEEN)
        table[pictured] = lookup_emoji(self.emoji, [tokens.words[i] for i in pictured])
        return torch.from_numpy(table)


Images = Callable[[np.ndarray], tuple[torch.Tensor, np.ndarray]]
"""For some rows, the image branch's input and each image's state."""


def cached(features: ImageFeatures) -> Images:
    return lambda rows: (torch.from_numpy(features.values[rows]).float(), features.states[rows])


def from_files(encoder: ImageEncoder, paths: list[str]) -> Images:
    return lambda rows: encoder.pixels([paths[row] for row in rows])


class Posts:
    """It holds posts as a network with this config reads them."""

    def __init__(self, config: MultimodalConfig, tokens: Tokens, table: torch.Tensor, images: Images | None) -> None:
        self.branches = config.branches
        self.table = table
        self.images = images
        emoji = is_emoji(tokens.words)[tokens.ids]
        self.emoji = tokens.keep(emoji)
        text = tokens if self.branches.emoji == "in_sequence" else tokens.keep(~emoji)
        self.text = text.take(np.arange(len(text)), config.caption.length if self.branches.text else 0)
        self.costs = self.text.lengths + (PIXELS_COST if config.trains_resnet else ROW_COST)

    def batch(self, branch: str, rows: np.ndarray) -> BranchBatch:
        if branch == "image" and self.images:
            values, states = self.images(rows)
            return BranchBatch(values.to(self.table.device), self._tensor(states == READ))
        if branch == "emoji":
            return self._means(self.emoji.take(rows))
        if self.branches.text == "attention":
            return self._sequences(self.text.take(rows))
        return self._means(self.text.take(rows))

    def batches(self, rows: np.ndarray) -> dict[str, BranchBatch]:
        read = {"text": self.branches.text, "emoji": self.branches.emoji == "separate", "image": self.branches.image}
        return {branch: self.batch(branch, rows) for branch in read if read[branch]}

    def _sequences(self, tokens: Tokens) -> BranchBatch:
        grid = tokens.padded(len(self.table) - 1, tokens.lengths.max(initial=1))
        return BranchBatch(F.embedding(self._tensor(grid), self.table), self._tensor(tokens.lengths))

    def _means(self, tokens: Tokens) -> BranchBatch:
        means = F.embedding_bag(self._tensor(tokens.ids), self.table, self._tensor(tokens.offsets[:-1]), mode="mean")
        return BranchBatch(means, self._tensor(tokens.lengths))

    def _tensor(self, values: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(values).to(self.table.device)
