"""ECorL, the emotion correlation learner."""

import torch
from torch import nn

from emolib.methods.meda.params import Network
from emolib.nn.grouped import GroupedGru


class ECorL(nn.Module):
    """A BiGRU reads the channels as a sequence, and one dense layer reads all its states."""

    order: torch.Tensor
    """The channels from the most frequent emotion to the rarest."""

    def __init__(self, channels: int, settings: Network) -> None:
        super().__init__()
        self.register_buffer("order", torch.arange(channels))
        self.gru = GroupedGru(2, settings.width, settings.width)  # one group a direction
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(2 * channels * settings.width, channels)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """(rows, channels) logits from (channels, rows, width)."""
        channels, rows, width = features.shape
        both = features.index_select(0, torch.cat([self.order, self.order.flip(0)])).view(2, channels * rows, width)
        states = self.gru(self.gru.gates(both), [rows] * channels).view(2 * channels, rows, width)
        return self.output(self.dropout(states.transpose(0, 1).flatten(1)))
