"""What the network reads of each sentence: its general vector, its emotion words and its context."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch

from emolib.features.word_vectors import WordVectors
from emolib.lexicons.matcher import Matcher
from emolib.lexicons.table import Lexicon
from emolib.methods.meda.params import MedaConfig
from emolib.nn.context import windows
from emolib.text.tokens import Tokens, spans

EMO_PAD = 0
"""The row of zeros that a sentence without emotion words gets."""
INTENSITY_GAIN = 6
"""A few intensities stand beside a wide word vector of unit length, and say more than it does."""


@dataclass(frozen=True)
class Sentences:
    general: torch.Tensor  # (rows, size)
    table: torch.Tensor  # (emotion words, word vector + intensities)
    words: np.ndarray  # (rows, slots): rows of `table`, then EMO_PAD
    windows: np.ndarray  # (rows, k + 1)

    @classmethod
    def of(
        cls, rows: pd.DataFrame, general: np.ndarray, words: EmotionWords, config: MedaConfig, device: torch.device
    ) -> Sentences:
        vectors, table = (torch.from_numpy(values).to(device) for values in (general, words.table))
        return cls(vectors, table, words.grid, windows(rows, config.context))


@dataclass(frozen=True)
class EmotionWords:
    table: np.ndarray
    grid: np.ndarray

    @classmethod
    def find(
        cls, tokens: Tokens, readers: Sequence[tuple[Lexicon, np.ndarray]], vectors: WordVectors, slots: int
    ) -> EmotionWords:
        """`readers` pairs each lexicon with the rows that read it. The first has every category."""
        whole = readers[0][0].entries
        categories = sorted(set(whole["category"]))
        gain = INTENSITY_GAIN / float(np.abs(whole["value"].to_numpy()).max(initial=1))  # some lexicons go beyond 1
        tables = [np.zeros((1, vectors.width + len(categories)), np.float32)]
        grid = np.full((len(tokens), slots), EMO_PAD)
        for lexicon, rows in readers:
            matcher = Matcher(lexicon)
            own = tokens.take(rows)
            matches = matcher.find(own)
            slot = np.arange(len(matches.text)) - np.searchsorted(matches.text, matches.text)
            matches = matches[slot < slots]
            slot = slot[slot < slots]
            terms, first, entry = np.unique(matches.term, return_index=True, return_inverse=True)
            grid[rows[matches.text], slot] = entry + sum(map(len, tables))
            intensities = pd.DataFrame(gain * matcher.values[terms], columns=matcher.categories)
            meanings = _mean_vectors(own, matches.start[first], matches.length[first], vectors)
            tables.append(np.hstack([meanings, intensities.reindex(columns=categories, fill_value=0)], dtype="f4"))
        return cls(np.concatenate(tables), grid)


def _mean_vectors(tokens: Tokens, starts: np.ndarray, lengths: np.ndarray, vectors: WordVectors) -> np.ndarray:
    """Each phrase gets its mean word vector, at unit length."""
    words = [tokens.words[i].removeprefix("#") for i in tokens.ids[spans(starts, lengths)]]
    sums = np.zeros((len(starts), vectors.width), np.float32)
    np.add.at(sums, np.repeat(np.arange(len(starts)), lengths), vectors.lookup(words))
    return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-6)
