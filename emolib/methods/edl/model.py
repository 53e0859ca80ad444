"""The CNN, its loss, and its saved form."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.corpus import Tasks
from emolib.features.word_vectors import WordVectors
from emolib.methods.edl.params import EdlConfig
from emolib.nn.batching import infer
from emolib.nn.saving import NetworkFormat
from emolib.nn.text_cnn import PooledConvolution
from emolib.pretrained.device import device_of, resolve
from emolib.text.tokens import Tokens
from emolib.training.scorer import Scorer, Texts

FORMAT = NetworkFormat(EdlConfig, "network.json")


class EmotionCnn(nn.Module):
    def __init__(self, size: int, labels: int, config: EdlConfig) -> None:
        super().__init__()
        self.config = config
        self.convolution = PooledConvolution(size, config.widths, config.maps)
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(len(config.widths) * config.maps, labels)

    def forward(self, table: torch.Tensor, tokens: Tokens, rows: np.ndarray) -> torch.Tensor:
        """Compute the logits of those rows. `table` is what `embed` gives for these tokens."""
        grid = tokens.take(rows, self.config.max_tokens).padded(len(table) - 1)
        return self.output(self.dropout(self.convolution(table, grid)))

    def probabilities(self, table: torch.Tensor, tokens: Tokens) -> np.ndarray:
        lengths = np.minimum(tokens.lengths, self.config.max_tokens)
        return infer(self, lambda rows: self(table, tokens, rows).softmax(1), lengths)


def embed(vectors: WordVectors, tokens: Tokens, config: EdlConfig) -> torch.Tensor:
    """The table has a row for each distinct word, and a last row of zeros for padding."""
    return F.pad(torch.from_numpy(vectors.lookup(tokens.words, config.unseen)), (0, 0, 0, 1))


def multi_task_targets(distribution: np.ndarray, onehot: np.ndarray, kl_weight: float) -> np.ndarray:
    """w · KL(d ‖ p) + (1 - w) · CE(y, p) is, up to a constant, the cross-entropy against w · d + (1 - w) · y."""
    return (kl_weight * distribution + (1 - kl_weight) * onehot).astype(np.float32)


@dataclass(frozen=True)
class EdlModel(Scorer):
    network: EmotionCnn
    vectors: WordVectors

    @property
    def max_tokens(self) -> int:
        return self.network.config.max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        table = embed(self.vectors, texts.tokens, self.network.config).to(device_of(self.network))
        return self.network.probabilities(table, texts.tokens)


def load(folder: Path, tasks: Tasks) -> EdlModel:
    vectors = WordVectors.read(folder)
    network = EmotionCnn(vectors.width, len(tasks.targets), FORMAT.read_config(folder))
    network.load_state_dict(FORMAT.read_weights(folder))
    return EdlModel(network.to(resolve()), vectors)
