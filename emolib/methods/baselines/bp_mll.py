"""BP-MLL (Zhang & Zhou 2006): one hidden layer over the sentence vector, and a loss on pairs of labels."""

import numpy as np
import torch
from torch import nn

from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples
from emolib.nn.losses import multi_label_loss
from emolib.nn.scaling import Standardise


class BpMll(Baseline):
    def __init__(self, config: BaselineConfig) -> None:
        super().__init__()
        width = config.network.bp_mll_width
        dropout = nn.Dropout(config.network.dropout)
        self.standardise = Standardise(config.sentence_size)
        self.layers = nn.Sequential(
            dropout, nn.Linear(config.sentence_size, width), nn.Tanh(), nn.Linear(width, config.labels)
        )

    def prepare(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> None:
        self.standardise.fit(examples.sentences[rows])

    def forward(self, examples: Examples, rows: np.ndarray) -> torch.Tensor:
        return self.layers(self.standardise(examples.sentences[rows]))

    def loss(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> torch.Tensor:
        return multi_label_loss(self(examples, rows), labels)
