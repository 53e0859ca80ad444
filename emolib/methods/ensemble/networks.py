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

from emolib.features.handcrafted import HandcraftedFeatures, Sizes
from emolib.methods.ensemble.encoders import encoder
from emolib.methods.ensemble.objectives import Objective
from emolib.methods.ensemble.params import DenseConfig, MlpConfig, TextNetworkConfig
from emolib.nn.batching import infer
from emolib.nn.scaling import Standardise
from emolib.text.tokens import Tokens, spans


@dataclass(frozen=True)
class WordInputs:
    table: torch.Tensor
    """A vector for each of `tokens.words`, and a last row of zeros for padding."""
    tokens: Tokens

    @classmethod
    def of(cls, vectors: np.ndarray, tokens: Tokens, max_tokens: int, device: torch.device) -> WordInputs:
        table = F.pad(torch.from_numpy(vectors), (0, 0, 0, 1))
        return cls(table.to(device), tokens.take(np.arange(len(tokens)), max_tokens))

    @property
    def lengths(self) -> np.ndarray:
        return self.tokens.lengths


@dataclass(frozen=True)
class EnsembleInputs:
    representations: torch.Tensor  # (texts, networks × width)
    features: HandcraftedFeatures | None

    @classmethod
    def of(
        cls, representations: Sequence[np.ndarray], features: HandcraftedFeatures | None, device: torch.device
    ) -> EnsembleInputs:
        return cls(torch.from_numpy(np.hstack(representations)).to(device), features)

    @property
    def lengths(self) -> np.ndarray:
        return np.ones(len(self.representations), np.int64)


NGRAM_GAIN = 4.0
VECTOR_GAIN = 0.3
"""How loudly two parts of the hand-crafted vector speak beside the few, standardised lexicon scores. TF-IDF values are
small and would be learnt too slowly. The mean word vector has hundreds of columns and would drown the rest."""

Input = TypeVar("Input", WordInputs, EnsembleInputs)


def _dense(sizes: Sequence[int], dropout: float) -> list[nn.Module]:
    return [layer for pair in pairwise(sizes) for layer in (nn.Linear(*pair), nn.ReLU(), nn.Dropout(dropout))]


class MultiTask(nn.Module, Generic[Input]):
    """Shared layers feed each objective's own layers and its logits. A subclass says what they read."""

    def __init__(self, size: int, layers: DenseConfig, objectives: Sequence[Objective]) -> None:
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
        """Compute the last shared layer for those rows, in evaluation mode."""
        return infer(self, lambda part: self.shared(self.encode(inputs, rows[part])), inputs.lengths[rows], 2048)

    @torch.inference_mode()
    def logits(self, representations: np.ndarray) -> list[np.ndarray]:
        """Each objective gets its logits from what `represent` gave."""
        hidden = torch.from_numpy(representations).to(next(self.parameters()).device)
        return [part.cpu().numpy() for part in self._logits(hidden)]

    def _logits(self, hidden: torch.Tensor) -> list[torch.Tensor]:
        return [output(own(hidden)) for own, output in zip(self.own, self.outputs, strict=True)]


class TextNetwork(MultiTask[WordInputs]):
    def __init__(self, name: str, size: int, config: TextNetworkConfig, objectives: Sequence[Objective]) -> None:
        layers = encoder(name, size, config)
        super().__init__(layers.size, config, objectives)
        self.encoder = layers
        self.vector_dropout = config.vector_dropout

    def encode(self, inputs: WordInputs, rows: np.ndarray) -> torch.Tensor:
        tokens = inputs.tokens.take(rows)
        table = inputs.table
        grid = torch.from_numpy(tokens.padded(len(table) - 1, max(tokens.lengths.max(), 1))).to(table.device)
        vectors = F.embedding(grid, table)
        kind = table.device.type
        if torch.is_autocast_enabled(kind):  # once, or a GRU would convert its state at every step
            vectors = vectors.to(torch.get_autocast_dtype(kind))
        if self.training and self.vector_dropout:
            vectors = vectors * F.dropout(torch.ones_like(vectors[:, :1]), self.vector_dropout)
        return self.encoder(vectors, torch.from_numpy(tokens.lengths).to(table.device))


def fit_scaler(dense: np.ndarray, sizes: Sizes) -> Standardise:
    """Standardise the dense features. A column that is constant on these rows is switched off."""
    scaler = Standardise(dense.shape[1])
    scaler.use(torch.from_numpy(dense.mean(0)), torch.from_numpy(dense.std(0, np.float64)), if_constant=0.0)
    scaler.scale[: sizes.vector] *= VECTOR_GAIN
    return scaler.float()


class Projection(nn.Module):
    """This small MLP narrows the hand-crafted vector. The TF-IDF stays sparse."""

    def __init__(self, sizes: Sizes, config: MlpConfig) -> None:
        super().__init__()
        dense = sizes.vector + sizes.scores
        self.ngrams = nn.Parameter(torch.zeros(max(sizes.ngrams, 1), config.ngram_units))
        self.dropout = nn.Dropout(config.dropout)
        self.layer = nn.Sequential(*_dense((config.ngram_units + dense, config.projection), config.dropout))
        self.scaler = Standardise(dense)

    def forward(self, features: HandcraftedFeatures, rows: np.ndarray) -> torch.Tensor:
        matrix = features.ngrams
        starts = matrix.indptr[rows]
        counts = matrix.indptr[rows + 1] - matrix.indptr[rows]
        cells = spans(starts, counts)
        arrays = (
            matrix.indices[cells].astype(np.int64),
            counts.cumsum() - counts,
            matrix.data[cells],
            features.dense[rows],
        )
        columns, offsets, weights, dense = (torch.from_numpy(array).to(self.ngrams.device) for array in arrays)
        ngrams = F.embedding_bag(columns, self.ngrams, offsets, mode="sum", per_sample_weights=weights)
        return self.layer(torch.cat([NGRAM_GAIN * ngrams, self.dropout(self.scaler(dense))], 1))


class EnsembleMlp(MultiTask[EnsembleInputs]):
    def __init__(self, size: int, features: Sizes | None, config: MlpConfig, objectives: Sequence[Objective]) -> None:
        """`size` is the width of all representations together."""
        super().__init__(size + (config.projection if features else 0), config, objectives)
        self.dropout = nn.Dropout(config.dropout)
        self.projection = Projection(features, config) if features else None

    def encode(self, inputs: EnsembleInputs, rows: np.ndarray) -> torch.Tensor:
        deep = self.dropout(inputs.representations[rows])
        if self.projection is None or inputs.features is None:
            return deep
        return torch.cat([deep, self.projection(inputs.features, rows)], 1)
