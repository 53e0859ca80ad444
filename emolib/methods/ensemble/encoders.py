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
        self.size = config.filters * len(config.widths)
        self.first = nn.ModuleList(nn.Conv1d(size, config.filters, width) for width in config.widths)
        self.second = nn.ModuleList(nn.Conv1d(config.filters, config.filters, width) for width in config.widths)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        # An image one pixel high with its channels last: the layout of the word vectors, and of the fastest kernels.
        image = vectors[:, None].permute(0, 3, 1, 2)
        mask = length_mask(lengths, vectors.shape[1])[:, None, None]
        pooled = []
        for first, second in zip(self.first, self.second, strict=True):
            halved = F.max_pool2d(_convolve(first, image, mask), (1, 2), ceil_mode=True)
            maps = _convolve(second, halved, mask[..., ::2])
            pooled.append(F.max_pool2d(maps, (1, maps.shape[3])).flatten(1))
        return torch.cat(pooled, 1)


def _convolve(layer: nn.Module, image: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    assert isinstance(layer, nn.Conv1d)
    reach = layer.kernel_size[0] - 1
    padded = F.pad(image.permute(0, 2, 3, 1), (0, 0, 0, reach)).permute(0, 3, 1, 2)
    return F.relu(F.conv2d(padded, layer.weight[:, :, None], layer.bias) * mask)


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
