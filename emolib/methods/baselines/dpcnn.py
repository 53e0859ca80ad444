"""DPCNN (Johnson & Zhang 2017): a region embedding, then residual blocks of two convolutions that halve the length."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples, WordEmbedding
from emolib.nn.pooling import length_mask


class MaskedConvolution(nn.Linear):
    """It reads three tokens at a time. Padding reads as zeros, like what lies beyond a text's ends."""

    def __init__(self, size: int, maps: int) -> None:
        super().__init__(3 * size, maps)

    def over(self, values: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        padded = F.pad(values * mask, (0, 0, 1, 1))
        return self(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], 2))


class ResidualBlock(nn.Module):
    """The activations come first: x + conv(relu(conv(relu(x))))."""

    def __init__(self, maps: int) -> None:
        super().__init__()
        self.first = MaskedConvolution(maps, maps)
        self.second = MaskedConvolution(maps, maps)

    def forward(self, values: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return values + self.second.over(self.first.over(values.relu(), mask).relu(), mask)


class Dpcnn(Baseline):
    def __init__(self, config: BaselineConfig) -> None:
        super().__init__()
        maps = config.network.dpcnn_maps
        self.embedding = WordEmbedding(config)
        self.region = MaskedConvolution(self.embedding.size, maps)
        self.blocks = nn.ModuleList(ResidualBlock(maps) for _ in range(config.network.dpcnn_blocks))
        self.output = nn.Sequential(nn.Dropout(config.network.dropout), nn.Linear(maps, config.labels))

    def forward(self, examples: Examples, rows: np.ndarray) -> torch.Tensor:
        values, lengths = self.embedding(examples, rows)
        mask = length_mask(lengths, values.shape[1])[..., None]
        values = self.region.over(values, mask)
        for block in self.blocks:
            values = block(values, mask).masked_fill(~mask, -torch.inf)
            values = F.max_pool2d(values.mT[..., None], (3, 1), (2, 1), (1, 0))[..., 0].mT
            mask = mask[:, ::2]
            values = values.masked_fill(~mask, 0)
        return self.output(values.masked_fill(~mask, -torch.inf).amax(1))
