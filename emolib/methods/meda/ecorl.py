"""ECorL, the emotion correlation learner."""

import torch
from torch import nn

from emolib.methods.meda.params import MedaConfig
from emolib.nn.grouped import GroupedGru


class ECorL(nn.Module):
    """A BiGRU reads the channels as a sequence, and one dense layer reads all its states."""

    order: torch.Tensor
    """The channels from the most frequent emotion to the rarest."""

    def __init__(self, channels: int, config: MedaConfig) -> None:
        super().__init__()
        self.register_buffer("order", torch.arange(channels))
        self.gru = GroupedGru(2, config.width, config.width)  # one group a direction
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(2 * channels * config.width, channels)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """Map (channels, rows, width) to (rows, channels) logits."""
        channels, rows, width = features.shape
        both = features.index_select(0, torch.cat([self.order, self.order.flip(0)])).view(2, channels * rows, width)
        states = self.gru(self.gru.gates(both), [rows] * channels).view(2 * channels, rows, width)
        return self.output(self.dropout(states.transpose(0, 1).flatten(1)))
