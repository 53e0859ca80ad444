"""HAN (Yang et al. 2016): attention over a sentence's words, and then over the sentence and those before it."""

import numpy as np
import torch
from torch import nn

from emolib.methods.baselines.base import Baseline, Design, Embedding, Examples, inside
from emolib.nn.context import in_order, shared
from emolib.nn.recurrent import Recurrent

PIECES = 3
"""A batch's sentences are read in this many groups of like length, so that little is padded."""


class Level(nn.Module):
    """A BiGRU, and the sum of its states weighted by softmax(u · tanh(W h + b))."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.gru = Recurrent("gru", size, width, bidirectional=True)
        self.attention = nn.Sequential(nn.Linear(2 * width, 2 * width), nn.Tanh(), nn.Linear(2 * width, 1, bias=False))

    def forward(self, inputs: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        states = self.gru(inputs, lengths)
        scores = self.attention(states).masked_fill(~inside(lengths, states.shape[1])[..., None], -torch.inf)
        return (scores.softmax(1) * states).sum(1)


class Han(Baseline):
    def __init__(self, design: Design) -> None:
        super().__init__()
        width = design.network.han_width
        self.embedding = Embedding(design)
        self.words, self.sentences = Level(self.embedding.size, width), Level(2 * width, width)
        self.output = nn.Sequential(nn.Dropout(design.network.dropout), nn.Linear(4 * width, design.labels))

    def forward(self, examples: Examples, rows: np.ndarray) -> torch.Tensor:
        """The labels are one sentence's and not the window's, so the output also reads that sentence's own vector."""
        needed, places = shared(examples.windows[rows])
        order = np.argsort(examples.tokens.lengths[needed], kind="stable")
        pieces = np.array_split(needed[order], min(PIECES, len(needed)))
        vectors = torch.cat([self.words(*self.embedding(examples, piece)) for piece in pieces])
        window = vectors[torch.from_numpy(np.argsort(order)[places]).to(vectors.device)]
        lengths = torch.full((len(rows),), places.shape[1], device=vectors.device)
        return self.output(torch.cat([self.sentences(window, lengths), window[:, -1]], 1))

    def predict(self, examples: Examples, rows: np.ndarray) -> tuple[np.ndarray, None]:
        return in_order(self, lambda batch: self(examples, batch).sigmoid(), rows), None
