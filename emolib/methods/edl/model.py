"""The CNN, its loss, and its saved form."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import Stemmer
import torch
from torch import nn
from torch.nn import functional as F

from emolib.base.files import read_json, write_json
from emolib.corpus import Tasks
from emolib.features.word_vectors import WordVectors
from emolib.methods.edl.params import EdlConfig
from emolib.methods.edl.unmixing import unmix
from emolib.nn.batching import infer
from emolib.nn.saving import NetworkFormat
from emolib.nn.text_cnn import PooledConvolution
from emolib.pretrained.device import device_of, resolve
from emolib.text.tokens import Tokens
from emolib.training.scorer import Scorer, Texts

FORMAT = NetworkFormat(EdlConfig, "network.json")
OFFSETS = "offsets"
UNMIXING = "unmixing.json"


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


def read_words(tokens: Tokens, config: EdlConfig) -> Tokens:
    """Return the tokens as the network reads them. With `stem`, the words of one stem are one word."""
    if not config.stem:
        return tokens
    stems, ids = np.unique(np.array(Stemmer.Stemmer("english").stemWords(tokens.words), object), return_inverse=True)
    return Tokens(stems.tolist(), ids[tokens.ids], tokens.offsets)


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
    offsets: WordVectors | None = None
    """Training has moved these words' vectors by so much."""
    unmixing: np.ndarray | None = None

    @property
    def max_tokens(self) -> int:
        return self.network.config.max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        config = self.network.config
        tokens = read_words(texts.tokens, config)
        return self.probabilities(embed(self.vectors, tokens, config).to(device_of(self.network)), tokens)

    def probabilities(self, table: torch.Tensor, tokens: Tokens) -> np.ndarray:
        """Score what `read_words` gives. `table` is what `embed` gives for those tokens."""
        if self.offsets:
            rows = [self.offsets.row(word) for word in tokens.words]
            with_zeros = F.pad(torch.from_numpy(self.offsets.table), (0, 0, 0, 1))  # a row of -1 finds them
            table = table + with_zeros[torch.tensor([*rows, -1])].to(table)
        values = self.network.probabilities(table, tokens)
        return values if self.unmixing is None else unmix(values, self.unmixing)

    def save(self, folder: Path) -> None:
        FORMAT.save(folder, self.network.config, self.network)
        self.vectors.write(folder)
        if self.offsets:
            (folder / OFFSETS).mkdir(exist_ok=True)
            self.offsets.write(folder / OFFSETS)
        if self.unmixing is not None:
            write_json(folder / UNMIXING, self.unmixing.tolist())


def load(folder: Path, tasks: Tasks) -> EdlModel:
    vectors = WordVectors.read(folder)
    network = EmotionCnn(vectors.width, len(tasks.targets), FORMAT.read_config(folder))
    network.load_state_dict(FORMAT.read_weights(folder))
    offsets = WordVectors.read(folder / OFFSETS) if (folder / OFFSETS).exists() else None
    unmixing = np.array(read_json(folder / UNMIXING)) if (folder / UNMIXING).exists() else None
    return EdlModel(network.to(resolve()), vectors, offsets, unmixing)
