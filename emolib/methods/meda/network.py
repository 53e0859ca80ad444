"""The three levels of prediction, and MEDA-FS, their weighted sum."""

import numpy as np
import torch
from torch import nn

from emolib.methods.meda.ecorl import ECorL
from emolib.methods.meda.esfe import SentenceEncoders
from emolib.methods.meda.inputs import Sentences
from emolib.methods.meda.params import Network
from emolib.nn.context import in_order, shared
from emolib.nn.grouped import GroupedGru, GroupedLinear


def read_context(gru: GroupedGru, features: torch.Tensor, places: np.ndarray) -> torch.Tensor:
    """The last state over each window. `places` is (windows, k + 1) rows of the (groups, rows, size) `features`."""
    index = torch.from_numpy(places.T.flatten()).to(features.device)
    return gru(gru.gates(features).index_select(1, index), [len(places)] * places.shape[1])[:, -len(places) :]


class SMcEsfe(nn.Module):
    """Sentence level: each channel predicts its own emotion."""

    def __init__(self, channels: int, general_size: int, word_size: int, settings: Network) -> None:
        super().__init__()
        self.encoders = SentenceEncoders(channels, general_size, word_size, settings)
        self.output = GroupedLinear(channels, settings.width, 1)

    def forward(self, sentences: Sentences, rows: np.ndarray) -> torch.Tensor:
        return self.logits(self.encoders(sentences, rows))

    def logits(self, features: torch.Tensor) -> torch.Tensor:
        return self.output(features)[..., 0].T


class CMcEsfe(nn.Module):
    """Context level: a GRU over the sentence-level predictions."""

    def __init__(self, channels: int, settings: Network) -> None:
        super().__init__()
        self.gru = GroupedGru(1, channels, settings.width)
        self.output = nn.Linear(settings.width, channels)

    def forward(self, predictions: torch.Tensor, window: np.ndarray) -> torch.Tensor:
        """`predictions` has S-MC-ESFE's probabilities for every row that a window may name."""
        rows, places = shared(window)
        spread = 8 * (predictions[None, rows] - 0.5)  # a focal loss keeps probabilities near 0.5
        return self.output(read_context(self.gru, spread, places)[0])


class Meda(nn.Module):
    """Correlation level: sentence encoders, a context GRU in each channel, and ECorL."""

    def __init__(self, channels: int, general_size: int, word_size: int, settings: Network) -> None:
        super().__init__()
        self.encoders = SentenceEncoders(channels, general_size, word_size, settings)
        self.context = GroupedGru(channels, settings.width, settings.width)
        self.ecorl = ECorL(channels, settings)

    def forward(self, sentences: Sentences, rows: np.ndarray, known: torch.Tensor | None = None) -> torch.Tensor:
        """A sentence is encoded once, however many windows hold it. `known` is frozen encoders' output for all rows."""
        needed, places = shared(sentences.windows[rows])
        features = self.encoders(sentences, needed) if known is None else known[needed].transpose(0, 1)
        return self.ecorl(read_context(self.context, features, places))


class MedaFs(nn.Module):
    """P = w_s P_s + w_c P_c + w_ML P_ML. With a single weight of 1, it is that sub-model."""

    weights: torch.Tensor

    def __init__(self, channels: int, general_size: int, word_size: int, settings: Network) -> None:
        super().__init__()
        self.settings = settings
        self.sentence = SMcEsfe(channels, general_size, word_size, settings)
        self.context = CMcEsfe(channels, settings)
        self.meda = Meda(channels, general_size, word_size, settings)
        self.register_buffer("weights", torch.full((3,), 1 / 3))

    def levels(self, sentences: Sentences, rows: np.ndarray) -> np.ndarray:
        """(rows, channels, 3): the probabilities of each level."""

        def score(batch: np.ndarray) -> torch.Tensor:
            needed, places = shared(sentences.windows[batch])
            own = self.sentence(sentences, needed).sigmoid()
            upper = self.context(own, places).sigmoid(), self.meda(sentences, batch).sigmoid()
            return torch.stack([own[places[:, -1]], *upper], 2)

        return in_order(self, score, rows)

    def fuse(self, levels: np.ndarray) -> np.ndarray:
        return levels @ self.weights.cpu().numpy()
