"""HAN (Yang et al. 2016): attention over a sentence's words, and then over the sentence and those before it."""

import numpy as np
import torch
from torch import nn

from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples, WordEmbedding
from emolib.nn.context import distinct_rows, in_order
from emolib.nn.pooling import AttentionPooling
from emolib.nn.recurrent import Recurrent

GROUPS = 3
"""A batch's sentences are read in this many groups of like length, so that little is padded."""


class AttentiveGru(nn.Module):
    """A BiGRU reads a sequence, and attention pools its states."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.gru = Recurrent("gru", size, width, bidirectional=True)
        self.attention = AttentionPooling(2 * width)

    def forward(self, inputs: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        return self.attention(self.gru(inputs, lengths), lengths)


class Han(Baseline):
    def __init__(self, config: BaselineConfig) -> None:
        super().__init__()
        width = config.network.han_width
        self.embedding = WordEmbedding(config)
        self.words = AttentiveGru(self.embedding.size, width)
        self.sentences = AttentiveGru(2 * width, width)
        self.output = nn.Sequential(nn.Dropout(config.network.dropout), nn.Linear(4 * width, config.labels))

    def forward(self, examples: Examples, rows: np.ndarray) -> torch.Tensor:
        """The labels are one sentence's and not the window's, so the output also reads that sentence's own vector."""
        needed, places = distinct_rows(examples.windows[rows])
        order = np.argsort(examples.tokens.lengths[needed], kind="stable")
        groups = np.array_split(needed[order], min(GROUPS, len(needed)))
        vectors = torch.cat([self.words(*self.embedding(examples, group)) for group in groups])
        window = vectors[torch.from_numpy(np.argsort(order)[places]).to(vectors.device)]
        lengths = torch.full((len(rows),), places.shape[1], device=vectors.device)
        return self.output(torch.cat([self.sentences(window, lengths), window[:, -1]], 1))

    def predict(self, examples: Examples, rows: np.ndarray) -> tuple[np.ndarray, None]:
        return in_order(self, lambda batch: self(examples, batch).sigmoid(), rows), None
