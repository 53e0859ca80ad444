"""Input scaling that is saved with a network."""

from collections.abc import Iterable

import torch
from torch import nn


class Standardise(nn.Module):
    """It centres each column, and scales it as `fit` decides, or with `one_scale` as `fit_length` does."""

    mean: torch.Tensor
    scale: torch.Tensor

    def __init__(self, size: int, deviation: float = 1.0, one_scale: bool = False) -> None:
        super().__init__()
        self.deviation = deviation
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("scale", torch.ones(() if one_scale else size))

    def fit(self, rows: torch.Tensor) -> None:
        """Give each column `deviation` over these rows. One that is constant on them is only centred."""
        deviation, mean = torch.std_mean(rows.float(), 0, correction=0)
        self.use(mean, deviation, if_constant=1.0)

    def use(self, mean: torch.Tensor, deviation: torch.Tensor, if_constant: float) -> None:
        """Standardise columns that have these statistics. A constant one is multiplied by `if_constant`."""
        self.mean = mean
        self.scale = torch.where(deviation > 1e-6, self.deviation / deviation, if_constant)

    def fit_length(self, chunks: Iterable[torch.Tensor], length: float) -> None:
        """Give the rows in these chunks that root mean square length, and keep the columns' proportions."""
        count = 0
        moments = torch.zeros(2, len(self.mean), dtype=torch.float64)
        for chunk in chunks:
            values = chunk.cpu().double()
            count += len(values)
            moments += torch.stack([values.sum(0), values.square().sum(0)])
        mean, square = moments / max(count, 1)
        variance = float((square - mean.square()).sum())
        self.mean.copy_(mean)
        self.scale.fill_(length / variance**0.5 if variance > 1e-9 else 1.0)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return (rows.float() - self.mean) * self.scale
