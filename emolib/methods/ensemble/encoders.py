"""From a batch of word vectors to one vector a text. Padding never changes a result."""

import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.ensemble.params import Network
from emolib.nn.recurrent import Cell, Recurrent


class ConvPoolConvPool(nn.Module):
    """For each width: convolution, ReLU, the greater of each two neighbours, convolution, ReLU, the greatest of all.

    A window starts at every word, and sees zeros beyond the text's end.
    """

    def __init__(self, size: int, settings: Network) -> None:
        super().__init__()
        filters, self.size = settings.filters, settings.filters * len(settings.widths)
        self.first = nn.ModuleList(nn.Conv1d(size, filters, width) for width in settings.widths)
        self.second = nn.ModuleList(nn.Conv1d(filters, filters, width) for width in settings.widths)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        # An image one pixel high with its channels last: the layout of the word vectors, and of the fastest kernels.
        image = vectors[:, None].permute(0, 3, 1, 2)
        inside = (torch.arange(vectors.shape[1], device=vectors.device) < lengths[:, None])[:, None, None]
        pooled = []
        for first, second in zip(self.first, self.second, strict=True):
            halved = F.max_pool2d(_convolve(first, image, inside), (1, 2), ceil_mode=True)
            maps = _convolve(second, halved, inside[..., ::2])
            pooled.append(F.max_pool2d(maps, (1, maps.shape[3])).flatten(1))
        return torch.cat(pooled, 1)


def _convolve(layer: nn.Module, image: torch.Tensor, inside: torch.Tensor) -> torch.Tensor:
    assert isinstance(layer, nn.Conv1d)
    reach = layer.kernel_size[0] - 1
    padded = F.pad(image.permute(0, 2, 3, 1), (0, 0, 0, reach)).permute(0, 3, 1, 2)
    return F.relu(F.conv2d(padded, layer.weight[:, :, None], layer.bias) * inside)


class StackedRecurrent(nn.Module):
    def __init__(self, cell: Cell, size: int, settings: Network) -> None:
        super().__init__()
        self.layers = Recurrent(cell, size, settings.units, settings.layers)
        self.size, self.readout = settings.units, settings.readout

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        states = self.layers(vectors, lengths)
        if self.readout == "last":
            return self.layers.last(states, lengths)
        beyond = torch.arange(states.shape[1], device=states.device) >= lengths[:, None]
        image = states.masked_fill(beyond[..., None], -1)[:, None].permute(0, 3, 1, 2)  # no state is below -1
        return F.max_pool2d(image, (1, states.shape[1])).flatten(1)


def encoder(name: str, size: int, settings: Network) -> ConvPoolConvPool | StackedRecurrent:
    if name == "cnn":
        return ConvPoolConvPool(size, settings)
    return StackedRecurrent("lstm" if name == "lstm" else "gru", size, settings)
