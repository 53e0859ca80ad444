"""Kim's CNN as it is usually written: an embedding layer and one Conv2d a width. The twin of edl's network."""

import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.edl.model import EmotionCnn


class TextbookCnn(nn.Module):
    """Starts from the weights of `ours`. The word vectors are frozen here too."""

    def __init__(self, ours: EmotionCnn, table: torch.Tensor) -> None:
        super().__init__()
        widths = ours.config.widths
        maps = ours.config.maps
        self.embedding = nn.Embedding.from_pretrained(table, freeze=True)
        self.convolutions = nn.ModuleList(nn.Conv2d(1, maps, (width, table.shape[1])) for width in widths)
        self.dropout = nn.Dropout(ours.config.dropout)
        self.output = nn.Linear(ours.output.in_features, ours.output.out_features)
        self.output.load_state_dict(ours.output.state_dict())
        parts = zip(
            self.convolutions, ours.convolution.weight.split(widths), ours.convolution.bias.split(maps), strict=True
        )
        for convolution, taps, bias in parts:
            convolution.load_state_dict({"weight": taps.transpose(0, 1).unsqueeze(1), "bias": bias})

    def forward(self, grid: torch.Tensor) -> torch.Tensor:
        vectors = self.embedding(grid).unsqueeze(1)  # (texts, 1, length, size)
        maps = [F.relu(convolution(vectors)).squeeze(3) for convolution in self.convolutions]
        pooled = [F.max_pool1d(values, values.shape[2]).squeeze(2) for values in maps]
        return self.output(self.dropout(torch.cat(pooled, 1)))
