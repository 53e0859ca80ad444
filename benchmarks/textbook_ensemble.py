"""The ensemble's encoders and lexicon scores as they are usually written. Each gives the same values as ours."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.lexicons.table import Lexicon
from emolib.methods.ensemble.encoders import ConvPoolConvPool, StackedRecurrent
from emolib.text.tokenizer import URL, USER, split


class TextbookEncoder(nn.Module):
    """Conv1d, or one two-layer nn.LSTM or nn.GRU, on a padded batch. Starts from the weights of `ours`."""

    def __init__(self, ours: ConvPoolConvPool | StackedRecurrent) -> None:
        super().__init__()
        self.first = self.second = self.recurrent = None
        if isinstance(ours, ConvPoolConvPool):
            self.first, self.second = (
                nn.ModuleList(nn.Conv1d(c.in_channels, c.out_channels, c.kernel_size) for c in layers)
                for layers in (ours.first, ours.second)
            )
        else:
            layers = ours.layers.forwards
            self.recurrent = type(layers[0])(layers[0].input_size, ours.size, len(layers), batch_first=True)
        for mine, theirs in zip(self.parameters(), ours.parameters(), strict=True):
            mine.data.copy_(theirs)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        inside = torch.arange(vectors.shape[1]) < lengths[:, None]
        if self.recurrent:
            return self.recurrent(vectors)[0].masked_fill(~inside[..., None], -1).max(1).values
        pooled = []
        for first, second in zip(self.first, self.second, strict=True):
            room = (0, first.kernel_size[0] - 1)
            maps = F.relu(first(F.pad(vectors.transpose(1, 2), room))) * inside[:, None]
            maps = F.relu(second(F.pad(F.max_pool1d(maps, 2, ceil_mode=True), room))) * inside[:, None, ::2]
            pooled.append(maps.max(2).values)
        return torch.cat(pooled, 1)


class TextbookLexicon:
    """One word list as dictionaries, and a loop over one text's tokens."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.categories = sorted(set(lexicon.entries["category"]))
        alike = defaultdict(lambda: defaultdict(list))
        for term, entries in _by_term(lexicon).items():
            words = split(term if term.startswith("#") else re.sub(r"(?<=\w)_(?=\w)", " ", term))
            if words and USER not in words and URL not in words:
                key = words[0] if len(words) == 1 else tuple(map(_bare, words))
                for category, value in entries:
                    alike[key][self.categories.index(category)].append(value)
        self.values = {key: [(i, sum(v) / len(v)) for i, v in cells.items()] for key, cells in alike.items()}
        self.longest: dict[tuple[str, ...], int] = {}
        """For the first two words of each phrase, the most words of any that starts so."""
        for key in self.values:
            if isinstance(key, tuple):
                self.longest[key[:2]] = max(len(key), self.longest.get(key[:2], 0))

    def words_only(self, words: list[str]) -> list[float]:
        """The least that a loop can do: no phrases, and no hashtag read as its word."""
        totals = [0.0] * len(self.categories)
        get = self.values.get
        for word in words:
            for column, value in get(word, ()):
                totals[column] += value
        return totals

    def totals(self, words: list[str], bare: tuple[str, ...]) -> list[float]:
        totals = [0.0] * len(self.categories)
        get = self.values.get
        covered = 0
        for start, word in enumerate(words):
            found = get(word) or get(bare[start])
            end = start + 1
            if self.longest and (most := self.longest.get(bare[start : start + 2])):
                for stop in range(min(start + most, len(words)), start + 1, -1):
                    if phrase := get(bare[start:stop]):
                        found = phrase
                        end = stop
                        break
            if found and end > covered:
                covered = end
                for column, value in found:
                    totals[column] += value
        return totals


def loop_totals(lexicons: Sequence[TextbookLexicon], texts: list[list[str]]) -> np.ndarray:
    rows = []
    for words in texts:
        bare = tuple(map(_bare, words))
        rows.append([total for lexicon in lexicons for total in lexicon.totals(words, bare)])
    return np.array(rows)


def _by_term(lexicon: Lexicon) -> dict[str, list[tuple[str, float]]]:
    found = defaultdict(list)
    for term, category, value in zip(*(column.tolist() for _, column in lexicon.entries.items()), strict=True):
        found[term].append((category, value))
    return found


def _bare(word: str) -> str:
    return word.removeprefix("#") or word
