"""The paper's Figure 1: (a) a network that reads words, and (b) the ensemble, which reads representations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.features.handcrafted import Features, Sizes
from emolib.methods.ensemble.encoders import encoder
from emolib.methods.ensemble.objectives import Objective
from emolib.methods.ensemble.params import Layers, Mlp, Network
from emolib.nn.batching import infer
from emolib.text.tokens import Tokens, spans


@dataclass(frozen=True)
class Words:
    table: torch.Tensor
    """A vector for each of `tokens.words`, and a last row of zeros for padding."""
    tokens: Tokens

    @classmethod
    def of(cls, vectors: np.ndarray, tokens: Tokens, max_tokens: int, device: torch.device) -> Words:
        table = F.pad(torch.from_numpy(vectors), (0, 0, 0, 1))
        return cls(table.to(device), tokens.take(np.arange(len(tokens)), max_tokens))

    @property
    def lengths(self) -> np.ndarray:
        return self.tokens.lengths


@dataclass(frozen=True)
class Views:
    representations: torch.Tensor  # (texts, networks × width)
    features: Features | None

    @classmethod
    def of(cls, representations: Sequence[np.ndarray], features: Features | None, device: torch.device) -> Views:
        return cls(torch.from_numpy(np.hstack(representations)).to(device), features)

    @property
    def lengths(self) -> np.ndarray:
        return np.ones(len(self.representations), np.int64)


NGRAM_GAIN, VECTOR_GAIN = 4.0, 0.3
"""How loudly two parts of the hand-crafted vector speak beside the few, standardised lexicon scores. TF-IDF values are
small and would be learnt too slowly. The mean word vector has hundreds of columns and would drown the rest."""

Input = TypeVar("Input", Words, Views)


def _dense(sizes: Sequence[int], dropout: float) -> list[nn.Module]:
    return [layer for pair in pairwise(sizes) for layer in (nn.Linear(*pair), nn.ReLU(), nn.Dropout(dropout))]


class MultiTask(nn.Module, Generic[Input]):
    """Shared layers, then for each objective its own layers and its logits. A subclass says what they read."""

    def __init__(self, size: int, layers: Layers, objectives: Sequence[Objective]) -> None:
        super().__init__()
        own = (layers.shared[-1], *layers.own)
        self.shared = nn.Sequential(*_dense((size, *layers.shared), layers.dropout))
        self.own = nn.ModuleList(nn.Sequential(*_dense(own, layers.dropout)) for _ in objectives)
        self.outputs = nn.ModuleList(nn.Linear(own[-1], len(objective.task.targets)) for objective in objectives)

    def start_from(self, priors: Sequence[torch.Tensor]) -> None:
        """Set each objective's output biases."""
        for output, prior in zip(self.outputs, priors, strict=True):
            output.get_parameter("bias").data.copy_(prior)

    def encode(self, inputs: Input, rows: np.ndarray) -> torch.Tensor:
        raise NotImplementedError

    def forward(self, inputs: Input, rows: np.ndarray) -> list[torch.Tensor]:
        return self._logits(self.shared(self.encode(inputs, rows)))

    def represent(self, inputs: Input, rows: np.ndarray) -> np.ndarray:
        """The last shared layer for those rows, in evaluation mode."""
        return infer(self, lambda part: self.shared(self.encode(inputs, rows[part])), inputs.lengths[rows], 2048)

    @torch.inference_mode()
    def logits(self, representations: np.ndarray) -> list[np.ndarray]:
        """For each objective, from what `represent` gave."""
        hidden = torch.from_numpy(representations).to(next(self.parameters()).device)
        return [part.cpu().numpy() for part in self._logits(hidden)]

    def _logits(self, hidden: torch.Tensor) -> list[torch.Tensor]:
        return [output(own(hidden)) for own, output in zip(self.own, self.outputs, strict=True)]


class TextNetwork(MultiTask[Words]):
    def __init__(self, name: str, size: int, settings: Network, objectives: Sequence[Objective]) -> None:
        layers = encoder(name, size, settings)
        super().__init__(layers.size, settings, objectives)
        self.encoder, self.vector_dropout = layers, settings.vector_dropout

    def encode(self, inputs: Words, rows: np.ndarray) -> torch.Tensor:
        tokens, table = inputs.tokens.take(rows), inputs.table
        grid = torch.from_numpy(tokens.padded(len(table) - 1, max(tokens.lengths.max(), 1))).to(table.device)
        vectors, kind = F.embedding(grid, table), table.device.type
        if torch.is_autocast_enabled(kind):  # once, or a GRU would convert its state at every step
            vectors = vectors.to(torch.get_autocast_dtype(kind))
        if self.training and self.vector_dropout:
            vectors = vectors * F.dropout(torch.ones_like(vectors[:, :1]), self.vector_dropout)
        return self.encoder(vectors, torch.from_numpy(tokens.lengths).to(table.device))


def standardisation(dense: np.ndarray, sizes: Sizes) -> tuple[np.ndarray, np.ndarray]:
    """What to subtract from each column and to multiply it by. One that is constant on these rows is switched off."""
    deviation = dense.std(0, np.float64)
    scale = 1 / np.where(deviation > 1e-6, deviation, np.inf)
    scale[: sizes.vector] *= VECTOR_GAIN
    return dense.mean(0), scale.astype(np.float32)


class Projection(nn.Module):
    """The small MLP that narrows the hand-crafted vector. The TF-IDF stays sparse."""

    mean: torch.Tensor
    scale: torch.Tensor

    def __init__(self, sizes: Sizes, settings: Mlp) -> None:
        super().__init__()
        self.sizes, dense = sizes, sizes.vector + sizes.scores
        self.ngrams = nn.Parameter(torch.zeros(max(sizes.ngrams, 1), settings.ngram_units))
        self.dropout = nn.Dropout(settings.dropout)
        self.layer = nn.Sequential(*_dense((settings.ngram_units + dense, settings.projection), settings.dropout))
        self.register_buffer("mean", torch.zeros(dense))
        self.register_buffer("scale", torch.ones(dense))

    def standardise(self, dense: np.ndarray) -> None:
        self.mean, self.scale = map(torch.from_numpy, standardisation(dense, self.sizes))

    def forward(self, features: Features, rows: np.ndarray) -> torch.Tensor:
        matrix = features.ngrams
        starts, counts = matrix.indptr[rows], matrix.indptr[rows + 1] - matrix.indptr[rows]
        cells = spans(starts, counts)
        arrays = (
            matrix.indices[cells].astype(np.int64),
            counts.cumsum() - counts,
            matrix.data[cells],
            features.dense[rows],
        )
        columns, offsets, weights, dense = (torch.from_numpy(array).to(self.mean.device) for array in arrays)
        ngrams = F.embedding_bag(columns, self.ngrams, offsets, mode="sum", per_sample_weights=weights)
        return self.layer(torch.cat([NGRAM_GAIN * ngrams, self.dropout((dense - self.mean) * self.scale)], 1))


class Ensemble(MultiTask[Views]):
    def __init__(self, size: int, features: Sizes | None, settings: Mlp, objectives: Sequence[Objective]) -> None:
        """`size` is the width of all representations together."""
        super().__init__(size + (settings.projection if features else 0), settings, objectives)
        self.dropout = nn.Dropout(settings.dropout)
        self.projection = Projection(features, settings) if features else None

    def encode(self, inputs: Views, rows: np.ndarray) -> torch.Tensor:
        deep = self.dropout(inputs.representations[rows])
        if self.projection is None or inputs.features is None:
            return deep
        return torch.cat([deep, self.projection(inputs.features, rows)], 1)
