"""SGM (Yang et al. 2018): a decoder writes a text's labels one by one, the most frequent first, and then stops."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples, WordEmbedding
from emolib.nn.batching import infer
from emolib.nn.pooling import length_mask
from emolib.nn.recurrent import Recurrent


class Encoded(NamedTuple):
    states: torch.Tensor  # (rows, tokens, size)
    keys: torch.Tensor
    mask: torch.Tensor  # (rows, tokens)


class DecoderState(NamedTuple):
    """The decoder carries these to its next step. Each is (rows, beams, ...)."""

    hidden: torch.Tensor
    cell: torch.Tensor
    context: torch.Tensor
    log_p: torch.Tensor
    """It has a column for each label, and a last one for stopping."""


class Sgm(Baseline):
    order: torch.Tensor

    def __init__(self, config: BaselineConfig, local_size: int = 0) -> None:
        """`local_size` counts the features that a subclass's `words` adds to each word vector."""
        super().__init__()
        width = config.network.sgm_width
        self.stop = config.labels
        self.beam = config.network.sgm_beam
        self.register_buffer("order", torch.arange(config.labels))
        self.embedding = WordEmbedding(config)
        self.encoder = Recurrent("lstm", self.embedding.size + local_size, width, bidirectional=True)
        self.key = nn.Linear(2 * width, width)
        self.query = nn.Linear(width, width)
        self.score = nn.Linear(width, 1)
        self.symbols = nn.Embedding(config.labels + 1, width)  # the symbol that stops also starts
        self.gate = nn.Linear(2 * width, width)
        self.decoder = nn.LSTMCell(3 * width, width)
        self.output = nn.Sequential(
            nn.Dropout(config.network.dropout), nn.Linear(3 * width, width), nn.Tanh(), nn.Linear(width, self.stop + 1)
        )

    def prepare(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> None:
        self.order = labels.sum(0).argsort(descending=True, stable=True)

    def words(self, examples: Examples, rows: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
        """Give what the encoder reads, (rows, tokens, size), and each row's length."""
        return self.embedding(examples, rows)

    def loss(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> torch.Tensor:
        counts = labels.sum(1).long()
        ranked = self.order[labels[:, self.order].argsort(dim=1, descending=True, stable=True)]
        sequences = F.pad(ranked, (0, 1)).masked_fill(~length_mask(counts, self.stop + 1), self.stop)
        source, step, symbol, taken = self._start(examples, rows, beams=1)
        total = labels.new_zeros(())
        for place in range(int(counts.max()) + 1):
            step = self._advance(source, step, symbol, taken)
            symbol = sequences[:, place, None]
            total = total - (step.log_p[:, 0].gather(1, symbol)[:, 0] * (place <= counts)).sum()
            taken = self._take(taken, symbol)
        return total / len(rows)

    def predict(self, examples: Examples, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found = infer(self, lambda batch: self._search(examples, rows[batch]), examples.tokens.lengths[rows], 2048)
        return found[:, 0], found[:, 1] > 0

    def _search(self, examples: Examples, rows: np.ndarray) -> torch.Tensor:
        """Stack each label's greatest probability along the best beam, and whether that beam wrote it."""
        source, step, symbol, taken = self._start(examples, rows, self.beam)
        totals = torch.full_like(symbol, -torch.inf, dtype=torch.float32)
        totals[:, 0] = 0
        peaks = torch.zeros_like(step.log_p)
        done = torch.zeros_like(symbol, dtype=torch.bool)
        row = torch.arange(len(rows)).to(symbol)[:, None]
        stay = F.one_hot(symbol, self.stop + 1).log()
        while not done[:, 0].all():  # totals only fall, so a finished beam that leads has won
            step = self._advance(source, step, symbol, taken)
            log_p = torch.where(done[..., None], stay, step.log_p)
            totals, best = (totals[..., None] + log_p).flatten(1).topk(self.beam)
            parent = best // (self.stop + 1)
            symbol = best % (self.stop + 1)
            step = DecoderState(*(part[row, parent] for part in step))
            peaks = peaks.maximum(log_p.exp())[row, parent]
            taken = self._take(taken[row, parent], symbol)
            done = symbol == self.stop
        return torch.stack([peaks[:, 0, :-1], taken[:, 0, :-1]], 1)

    def _start(
        self, examples: Examples, rows: np.ndarray, beams: int
    ) -> tuple[Encoded, DecoderState, torch.Tensor, torch.Tensor]:
        vectors, lengths = self.words(examples, rows)
        states = self.encoder(vectors, lengths)
        symbol = torch.full((len(rows), beams), self.stop, device=lengths.device)
        context = self.encoder.last(states, lengths).float()[:, None].expand(-1, beams, -1)
        blank = context.new_zeros(len(rows), beams, self.encoder.width)
        certain = F.one_hot(symbol, self.stop + 1)
        source = Encoded(states, self.key(states), length_mask(lengths, states.shape[1]))
        return (
            source,
            DecoderState(blank, blank, context, certain.log()),
            symbol,
            torch.zeros_like(certain, dtype=torch.bool),
        )

    def _advance(self, source: Encoded, step: DecoderState, symbol: torch.Tensor, taken: torch.Tensor) -> DecoderState:
        """The global embedding mixes the last symbol with what was expected, which softens an early mistake."""
        written = self.symbols(symbol)
        expected = (step.log_p.exp() @ self.symbols.weight).float()
        mixed = written + torch.sigmoid(self.gate(torch.cat([written, expected], 2))) * (expected - written)
        inputs = torch.cat([mixed, step.context], 2)
        state = (step.hidden.flatten(0, 1), step.cell.flatten(0, 1))
        hidden, cell = (part.view(*symbol.shape, -1) for part in self.decoder(inputs.flatten(0, 1), state))
        scores = self.score(torch.tanh(source.keys[:, None] + self.query(hidden)[:, :, None]))[..., 0]
        context = scores.masked_fill(~source.mask[:, None], -torch.inf).softmax(2) @ source.states
        logits = self.output(torch.cat([hidden, context], 2)).float().masked_fill(taken, -torch.inf)
        return DecoderState(hidden, cell, context, logits.log_softmax(2))

    def _take(self, taken: torch.Tensor, symbol: torch.Tensor) -> torch.Tensor:
        """A label is written at most once. Stopping is always open."""
        return taken.scatter(2, symbol[..., None], (symbol != self.stop)[..., None])
