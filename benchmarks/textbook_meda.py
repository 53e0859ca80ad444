"""MEDA as the paper draws it: a module for each channel, and each row's context sentences encoded afresh."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from emolib.methods.meda.inputs import EMO_PAD, Sentences
from emolib.methods.meda.network import Meda
from emolib.nn.grouped import GroupedGru, GroupedLinear


def _linear(layer: GroupedLinear, group: int) -> nn.Linear:
    plain = nn.Linear(layer.weight.shape[2], layer.weight.shape[1])
    plain.load_state_dict({"weight": layer.weight[group], "bias": layer.bias[group, 0]})
    return plain


def _gru(*directions: tuple[GroupedGru, int]) -> nn.GRU:
    weights = {}
    for (gru, group), suffix in zip(directions, ("", "_reverse"), strict=False):
        for name, layer in (("ih", gru.gates), ("hh", gru.hidden)):
            weights[f"weight_{name}_l0{suffix}"] = layer.weight[group]
            weights[f"bias_{name}_l0{suffix}"] = layer.bias[group, 0]
    plain = nn.GRU(gru.gates.weight.shape[2], gru.width, batch_first=True, bidirectional=len(directions) == 2)
    plain.load_state_dict(weights)
    return plain


class Channel(nn.Module):
    def __init__(self, ours: Meda, number: int) -> None:
        super().__init__()
        emotion = ours.encoders.emotion
        self.words = _gru((emotion.forwards, number), (emotion.backwards, number))
        self.attend = _linear(emotion.attend, number)
        self.score = _linear(emotion.score, number)
        self.slots = nn.Parameter(torch.cat([block[number] for block in emotion.slots]).detach())
        self.general = _linear(ours.encoders.general, number)
        self.context = _gru((ours.context, number))

    def forward(self, general: torch.Tensor, words: torch.Tensor, lengths: torch.Tensor, steps: int) -> torch.Tensor:
        packed = pack_padded_sequence(words, lengths, batch_first=True, enforce_sorted=False)
        states = pad_packed_sequence(self.words(packed)[0], batch_first=True, total_length=words.shape[1])[0]
        empty = torch.arange(words.shape[1]) >= lengths[:, None]
        attention = self.score(torch.sigmoid(self.attend(states))).masked_fill(empty[..., None], -torch.inf).softmax(1)
        sentences = torch.tanh((attention * states).flatten(1) @ self.slots + self.general(general))
        return self.context(sentences.view(-1, steps, sentences.shape[1]))[0][:, -1]


class TextbookMeda(nn.Module):
    """Starts with a copy of the weights of `ours`."""

    def __init__(self, ours: Meda) -> None:
        super().__init__()
        self.order = ours.ecorl.order.tolist()
        self.standardise = ours.encoders.standardise
        self.input_dropout = ours.encoders.dropout.p
        self.dropout = ours.ecorl.dropout.p
        self.channels = nn.ModuleList(Channel(ours, number) for number in range(len(self.order)))
        self.ecorl = _gru((ours.ecorl.gru, 0), (ours.ecorl.gru, 1))
        self.output = nn.Linear(ours.ecorl.output.in_features, len(self.order))
        # Ours keeps the backward states in the order in which they are computed.
        ahead, behind = ours.ecorl.output.weight.view(len(self.order), 2, len(self.order), -1).unbind(1)
        weight = torch.stack([ahead, behind.flip(1)], 2).flatten(1)
        self.output.load_state_dict({"weight": weight, "bias": ours.ecorl.output.bias})

    def forward(self, sentences: Sentences, rows: np.ndarray) -> torch.Tensor:
        window = sentences.windows[rows]
        grid = torch.from_numpy(sentences.words[window.flatten()])
        general = F.dropout(self.standardise(sentences.general[window.flatten()]), self.input_dropout, self.training)
        words = sentences.table[grid]
        lengths = (grid != EMO_PAD).sum(1).clamp(min=1)
        features = [self.channels[number](general, words, lengths, window.shape[1]) for number in self.order]
        states = self.ecorl(torch.stack(features, 1))[0]
        return self.output(F.dropout(states.flatten(1), self.dropout, self.training))
