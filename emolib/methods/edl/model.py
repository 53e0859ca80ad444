"""The CNN, its loss, and its saved form."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn import functional as F

from emolib.base.files import write_json
from emolib.corpus import Tasks
from emolib.features.word_vectors import WordVectors
from emolib.methods.edl.params import Network
from emolib.nn.batching import infer
from emolib.nn.text_cnn import PooledConvolution
from emolib.text.tokens import Tokens
from emolib.training.scorer import Scorer, Texts

WEIGHTS, SETTINGS = "weights.safetensors", "network.json"


class EmotionCnn(nn.Module):
    def __init__(self, size: int, labels: int, settings: Network) -> None:
        super().__init__()
        self.settings = settings
        self.convolution = PooledConvolution(size, settings.widths, settings.maps)
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(len(settings.widths) * settings.maps, labels)

    def forward(self, table: torch.Tensor, tokens: Tokens, rows: np.ndarray) -> torch.Tensor:
        """Logits for those rows. `table` is what `embed` gives for these tokens."""
        grid = tokens.take(rows, self.settings.max_tokens).padded(len(table) - 1)
        return self.output(self.dropout(self.convolution(table, grid)))

    def probabilities(self, table: torch.Tensor, tokens: Tokens) -> np.ndarray:
        lengths = np.minimum(tokens.lengths, self.settings.max_tokens)
        return infer(self, lambda rows: self(table, tokens, rows).softmax(1), lengths)

    def write(self, folder: Path) -> None:
        save_file({name: tensor.cpu() for name, tensor in self.state_dict().items()}, folder / WEIGHTS)
        write_json(folder / SETTINGS, self.settings.model_dump())


def embed(vectors: WordVectors, tokens: Tokens, settings: Network) -> torch.Tensor:
    """One row for each distinct word, and a last row of zeros for padding."""
    return F.pad(torch.from_numpy(vectors.lookup(tokens.words, settings.unseen)), (0, 0, 0, 1))


def multi_task_targets(distribution: np.ndarray, onehot: np.ndarray, kl_weight: float) -> np.ndarray:
    """w · KL(d ‖ p) + (1 - w) · CE(y, p) is, up to a constant, the cross-entropy against w · d + (1 - w) · y."""
    return (kl_weight * distribution + (1 - kl_weight) * onehot).astype(np.float32)


@dataclass(frozen=True)
class EdlModel(Scorer):
    network: EmotionCnn
    vectors: WordVectors

    @property
    def max_tokens(self) -> int:
        return self.network.settings.max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        return self.network.probabilities(embed(self.vectors, texts.tokens, self.network.settings), texts.tokens)


def load(folder: Path, tasks: Tasks) -> EdlModel:
    settings, vectors = Network.model_validate_json((folder / SETTINGS).read_bytes()), WordVectors.read(folder)
    network = EmotionCnn(vectors.width, len(tasks.targets), settings)
    network.load_state_dict(load_file(folder / WEIGHTS))
    return EdlModel(network, vectors)
