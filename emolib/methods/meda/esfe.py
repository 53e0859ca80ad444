"""MC-ESFE's sentence-level encoders: one channel an emotion, all computed at once."""

import numpy as np
import torch
from torch import nn

from emolib.methods.meda.inputs import EMO_PAD, Sentences
from emolib.methods.meda.params import MedaConfig
from emolib.nn.grouped import GroupedGru, GroupedLinear, tanh
from emolib.nn.scaling import Standardise

GENERAL_LENGTH = 8
"""About the length of a scaled sentence vector. A longer one saturates the tanh and drowns the emotion words."""


class EmotionFeatures(nn.Module):
    """W_e x_ew. A BiGRU gives h_i, a = softmax(W₂ sigmoid(W₁ h_i + b₁) + b₂), and x_ew is the a_i h_i side by side.

    Sentences are sorted by their number of words and read slot by slot, so an empty slot costs nothing.
    """

    def __init__(self, channels: int, size: int, config: MedaConfig) -> None:
        super().__init__()
        both = 2 * config.word_width
        self.forwards = GroupedGru(channels, size, config.word_width)
        self.backwards = GroupedGru(channels, size, config.word_width)
        self.attend = GroupedLinear(channels, both, config.attention_width)
        self.score = GroupedLinear(channels, config.attention_width, 1)
        block = torch.empty(channels, both, config.width).uniform_(-1, 1) * (3 / both) ** 0.5
        self.slots = nn.ParameterList(block.clone() for _ in range(config.slots))
        """W_e, one block a slot. They start alike, so that what a word teaches in one slot serves in the others."""

    def forward(self, table: torch.Tensor, grid: np.ndarray) -> torch.Tensor:
        """Map (sentences, slots) rows of `table` to (channels, sentences, width)."""

        def on_device(index: np.ndarray) -> torch.Tensor:
            return torch.from_numpy(index).to(table.device)

        lengths = np.maximum((grid != EMO_PAD).sum(1), 1)
        order = np.argsort(-lengths, kind="stable")
        lengths = lengths[order]
        grid = grid[order]
        slot, sentence = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        counts = np.bincount(slot).tolist()
        mirror = on_device(np.searchsorted(slot, lengths[sentence] - 1 - slot) + sentence)
        words = table[on_device(grid[sentence, slot])]
        owner = on_device(sentence)

        ahead = self.forwards(self.forwards.gates(words), counts)
        behind = self.backwards(self.backwards.gates(words[mirror]), counts)
        states = torch.cat([ahead, behind.index_select(1, mirror)], 2)  # (channels, words, 2 × word_width)

        scores = self.score(torch.sigmoid(self.attend(states)))[..., 0].float()
        padded = scores.new_full((len(scores), len(counts), len(grid)), -torch.inf)
        padded[:, slot, sentence] = scores
        attention = padded.softmax(1)[:, slot, sentence, None].to(states.dtype)
        parts = (attention * states).split(counts, 1)
        projected = torch.cat([part @ block for part, block in zip(parts, self.slots, strict=False)], 1).float()
        total = projected.new_zeros(len(projected), len(grid), projected.shape[2])
        return total.index_add(1, on_device(order)[owner], projected)


class SentenceEncoders(nn.Module):
    """x = tanh(W_e x_ew + W_B x_BERT + b) in each channel."""

    def __init__(self, channels: int, general_size: int, word_size: int, config: MedaConfig) -> None:
        super().__init__()
        self.standardise = Standardise(general_size, deviation=GENERAL_LENGTH / general_size**0.5)
        self.dropout = nn.Dropout(config.input_dropout)
        self.general = GroupedLinear(channels, general_size, config.width)
        self.emotion = EmotionFeatures(channels, word_size, config) if config.emotion_words else None

    def forward(self, sentences: Sentences, rows: np.ndarray) -> torch.Tensor:
        """The features are (channels, rows, width)."""
        features = self.general(self.dropout(self.standardise(sentences.general[rows])))
        if self.emotion:
            features = features + self.emotion(sentences.table, sentences.words[rows])
        return tanh(features)
