"""Input scaling that is saved with a network."""

import torch
from torch import nn


class Standardise(nn.Module):
    """Each column to mean 0 and a given deviation over the rows given to `fit`. A constant column is only centred."""

    mean: torch.Tensor
    scale: torch.Tensor

    def __init__(self, size: int, deviation: float = 1.0) -> None:
        super().__init__()
        self.deviation = deviation
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("scale", torch.ones(size))

    def fit(self, rows: torch.Tensor) -> None:
        deviation, self.mean = torch.std_mean(rows.float(), 0, correction=0)
        self.scale = torch.where(deviation > 1e-6, self.deviation / deviation, 1.0)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return (rows.float() - self.mean) * self.scale
