"""The three levels of prediction, and MEDA-FS, their weighted sum."""

import numpy as np
import torch
from torch import nn

from emolib.methods.meda.ecorl import ECorL
from emolib.methods.meda.esfe import SentenceEncoders
from emolib.methods.meda.inputs import Sentences
from emolib.methods.meda.params import MedaConfig
from emolib.nn.context import distinct_rows, in_order
from emolib.nn.grouped import GroupedGru, GroupedLinear


def read_context(gru: GroupedGru, features: torch.Tensor, places: np.ndarray) -> torch.Tensor:
    """Take the last state of each window. `places` is (windows, k + 1) rows of the (groups, rows, size) `features`."""
    index = torch.from_numpy(places.T.flatten()).to(features.device)
    return gru(gru.gates(features).index_select(1, index), [len(places)] * places.shape[1])[:, -len(places) :]


class SMcEsfe(nn.Module):
    """Sentence level: each channel predicts its own emotion."""

    def __init__(self, channels: int, general_size: int, word_size: int, config: MedaConfig) -> None:
        super().__init__()
        self.encoders = SentenceEncoders(channels, general_size, word_size, config)
        self.output = GroupedLinear(channels, config.width, 1)

    def forward(self, sentences: Sentences, rows: np.ndarray) -> torch.Tensor:
        return self.logits(self.encoders(sentences, rows))

    def logits(self, features: torch.Tensor) -> torch.Tensor:
        return self.output(features)[..., 0].T


class CMcEsfe(nn.Module):
    """Context level: a GRU reads the sentence-level predictions."""

    def __init__(self, channels: int, config: MedaConfig) -> None:
        super().__init__()
        self.gru = GroupedGru(1, channels, config.width if config.context_layer else channels)
        self.output = nn.Linear(config.width, channels) if config.context_layer else None

    def forward(self, predictions: torch.Tensor, window: np.ndarray) -> torch.Tensor:
        """`predictions` has S-MC-ESFE's probabilities for every row that a window may name."""
        rows, places = distinct_rows(window)
        if self.output is None:  # the state h is the prediction, and these are the logits of (1 + h) / 2
            state = read_context(self.gru, predictions[None, rows], places)[0]
            return torch.logit((1 + state.float()) / 2, eps=1e-6)
        spread = 8 * (predictions[None, rows] - 0.5)  # a focal loss keeps probabilities near 0.5
        return self.output(read_context(self.gru, spread, places)[0])


class Meda(nn.Module):
    """Correlation level: sentence encoders feed a context GRU in each channel, and those feed ECorL."""

    def __init__(self, channels: int, general_size: int, word_size: int, config: MedaConfig) -> None:
        super().__init__()
        self.encoders = SentenceEncoders(channels, general_size, word_size, config)
        self.context = GroupedGru(channels, config.width, config.width)
        self.ecorl = ECorL(channels, config)

    def forward(self, sentences: Sentences, rows: np.ndarray, known: torch.Tensor | None = None) -> torch.Tensor:
        """A sentence is encoded once, however many windows hold it. `known` is frozen encoders' output for all rows."""
        needed, places = distinct_rows(sentences.windows[rows])
        features = self.encoders(sentences, needed) if known is None else known[needed].transpose(0, 1)
        return self.ecorl(read_context(self.context, features, places))


class MedaFs(nn.Module):
    """P = w_s P_s + w_c P_c + w_ML P_ML. With a single weight of 1, it is that sub-model."""

    weights: torch.Tensor

    def __init__(self, channels: int, general_size: int, word_size: int, config: MedaConfig) -> None:
        super().__init__()
        self.config = config
        self.sentence = SMcEsfe(channels, general_size, word_size, config)
        self.context = CMcEsfe(channels, config)
        self.meda = Meda(channels, general_size, word_size, config)
        self.register_buffer("weights", torch.full((3,), 1 / 3))

    def levels(self, sentences: Sentences, rows: np.ndarray) -> np.ndarray:
        """Stack the probabilities of each level as (rows, channels, 3)."""

        def score(batch: np.ndarray) -> torch.Tensor:
            needed, places = distinct_rows(sentences.windows[batch])
            own = self.sentence(sentences, needed).sigmoid()
            context = self.context(own, places).sigmoid()
            correlated = self.meda(sentences, batch).sigmoid()
            return torch.stack([own[places[:, -1]], context, correlated], 2)

        return in_order(self, score, rows)

    def fuse(self, levels: np.ndarray) -> np.ndarray:
        return levels @ self.weights.cpu().numpy()
