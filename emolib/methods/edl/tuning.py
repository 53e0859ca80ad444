"""Word vectors that train with the network, as offsets from the pretrained ones."""

import numpy as np
import torch
from torch import nn

from emolib.features.word_vectors import WordVectors
from emolib.methods.edl.model import EmotionCnn
from emolib.text.tokens import Tokens

MIN_COUNT = 2
"""Words that training meets less often stay frozen. They are most of a vocabulary, and every step visits all others."""


class TunedCnn(nn.Module):
    """It stands in for its network during training. `tokens` are the training rows'."""

    slots: torch.Tensor
    """Each row of the table has its place among the offsets, or 0 if it is frozen."""

    def __init__(self, network: EmotionCnn, table: torch.Tensor, tokens: Tokens) -> None:
        super().__init__()
        tuned = np.bincount(tokens.ids, minlength=len(table)) >= MIN_COUNT
        self.network = network
        self.words = [tokens.words[number] for number in np.flatnonzero(tuned)]
        start = table.new_zeros(len(self.words) + 1, table.shape[1])
        self.offsets = nn.Embedding.from_pretrained(start, freeze=False, padding_idx=0)
        self.register_buffer("slots", torch.from_numpy(tuned.cumsum() * tuned).to(table.device), persistent=False)

    def forward(self, table: torch.Tensor, tokens: Tokens, rows: np.ndarray) -> torch.Tensor:
        """Compute the logits of those rows, from a table of their own words alone."""
        own = tokens.take(rows)
        distinct, ids = np.unique(own.ids, return_inverse=True)
        index = torch.from_numpy(np.append(distinct, len(table) - 1)).to(table.device)
        small = table[index] + self.offsets(self.slots[index])
        return self.network(small, Tokens([], ids, own.offsets), np.arange(len(rows)))

    def probabilities(self, table: torch.Tensor, tokens: Tokens) -> np.ndarray:
        return self.network.probabilities(table + self.offsets.weight.detach()[self.slots], tokens)

    def learned(self) -> WordVectors:
        """Return the offsets by word, as they are saved."""
        values = self.offsets.weight.detach().cpu().numpy()[1:]
        return WordVectors({word: row for row, word in enumerate(self.words)}, values).halved()
