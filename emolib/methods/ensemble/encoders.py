"""From a batch of word vectors to one vector a text. Padding never changes a result."""

import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.ensemble.params import TextNetworkConfig
from emolib.nn.pooling import length_mask
from emolib.nn.recurrent import Cell, Recurrent


class ConvPoolConvPool(nn.Module):
    """Each width has a convolution, ReLU, the greater of each two neighbours, a convolution, ReLU and the greatest.

    A window starts at every word, and sees zeros beyond the text's end.
    """

    def __init__(self, size: int, config: TextNetworkConfig) -> None:
        super().__init__()
        self.widths = config.widths
        self.size = config.filters * len(config.widths)
        self.first = nn.ModuleList(nn.Conv1d(size, config.filters, width) for width in config.widths)
        self.second = nn.ModuleList(nn.Conv1d(config.filters, config.filters, width) for width in config.widths)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        mask = length_mask(lengths, vectors.shape[1])[:, None]
        pooled = []
        for width, first, second in zip(self.widths, self.first, self.second, strict=True):
            maps = F.relu(first(F.pad(vectors.mT, (0, width - 1)))) * mask
            halved = F.max_pool1d(maps, 2, ceil_mode=True)
            maps = F.relu(second(F.pad(halved, (0, width - 1)))) * mask[..., ::2]
            pooled.append(maps.max(2).values)
        return torch.cat(pooled, 1)


class StackedRecurrent(nn.Module):
    def __init__(self, cell: Cell, size: int, config: TextNetworkConfig) -> None:
        super().__init__()
        self.layers = Recurrent(cell, size, config.units, config.layers)
        self.size = config.units
        self.readout = config.readout

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        states = self.layers(vectors, lengths)
        if self.readout == "last":
            return self.layers.last(states, lengths)
        padding = ~length_mask(lengths, states.shape[1])
        return states.masked_fill(padding[..., None], -1).max(1).values  # no state is below -1


def encoder(name: str, size: int, config: TextNetworkConfig) -> ConvPoolConvPool | StackedRecurrent:
    if name == "cnn":
        return ConvPoolConvPool(size, config)
    return StackedRecurrent("lstm" if name == "lstm" else "gru", size, config)
