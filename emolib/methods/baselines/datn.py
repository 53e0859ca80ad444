"""DATN (Yu et al. 2018): two BiLSTMs, of which one also learns sentiment, with attention that is pushed apart."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples, WordEmbedding
from emolib.nn.batching import infer
from emolib.nn.grouped import tanh
from emolib.nn.pooling import length_mask
from emolib.nn.recurrent import Recurrent

SENTIMENTS = 3
"""They are negative, neutral and positive."""


class FeatureSpace(nn.Module):
    """A BiLSTM gives h_i, and α = softmax(v · tanh(W_h h_i + W_z h_last + w α'_i)), where α' is the other space's."""

    def __init__(self, size: int, width: int, guided: bool) -> None:
        super().__init__()
        self.lstm = Recurrent("lstm", size, width, bidirectional=True)
        self.key = nn.Linear(2 * width, width)
        self.query = nn.Linear(2 * width, width, bias=False)
        self.guide = nn.Linear(1, width, bias=False) if guided else None
        self.score = nn.Linear(width, 1, bias=False)

    def forward(
        self, words: torch.Tensor, lengths: torch.Tensor, other: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Give the (rows, 2 × width) sentence vectors, and the (rows, tokens) attention."""
        states = self.lstm(words, lengths)
        hidden = self.key(states) + self.query(self.lstm.last(states, lengths))[:, None]
        if self.guide is not None and other is not None:
            hidden = hidden + self.guide(other[..., None])
        scores = self.score(tanh(hidden))[..., 0].float()
        attention = scores.masked_fill(~length_mask(lengths, scores.shape[1]), -torch.inf).softmax(1)
        return (attention[..., None] * states).sum(1), attention


class Datn(Baseline):
    def __init__(self, config: BaselineConfig) -> None:
        super().__init__()
        width = config.network.datn_width
        dropout = nn.Dropout(config.network.dropout)
        self.similarity = config.network.datn_similarity
        self.embedding = WordEmbedding(config)
        self.shared = FeatureSpace(self.embedding.size, width, guided=False)
        self.specific = FeatureSpace(self.embedding.size, width, guided=True)
        self.sentiment = nn.Sequential(dropout, nn.Linear(2 * width, SENTIMENTS))
        self.output = nn.Sequential(dropout, nn.Linear(4 * width, width), nn.Tanh(), nn.Linear(width, config.labels))

    def forward(self, examples: Examples, rows: np.ndarray) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Give the logits of the emotions, those of the sentiment, and the cosine of the two attentions."""
        words, lengths = self.embedding(examples, rows)
        general, general_attention = self.shared(words, lengths)
        specific, specific_attention = self.specific(words, lengths, general_attention)
        emotions = self.output(torch.cat([general, specific], 1))
        return emotions, self.sentiment(general), F.cosine_similarity(general_attention, specific_attention)

    def loss(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> torch.Tensor:
        """KL(labels in equal shares ‖ softmax) + the cross-entropy of the sentiment + λ · the attentions' cosine."""
        assert examples.polarity is not None
        emotions, sentiment, cosine = self(examples, rows)
        shares = labels / labels.sum(1, keepdim=True).clamp(min=1)
        divergence = F.kl_div(emotions.float().log_softmax(1), shares, reduction="batchmean")
        return divergence + F.cross_entropy(sentiment, examples.polarity[rows] + 1) + self.similarity * cosine.mean()

    def predict(self, examples: Examples, rows: np.ndarray) -> tuple[np.ndarray, None]:
        lengths = examples.tokens.lengths[rows]
        return infer(self, lambda batch: self(examples, rows[batch])[0].softmax(1), lengths), None
