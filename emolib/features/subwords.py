"""fastText vectors, which spell a word that they never saw from its character n-grams."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from emolib.features.word_vectors import WordVectors

NGRAMS = "ngrams.safetensors"
SHORTEST = 3
LONGEST = 6


@dataclass(frozen=True)
class SubwordVectors(WordVectors):
    ngrams: np.ndarray  # (buckets, width)

    def lookup(self, words: Sequence[str], unseen: float = 0.0) -> np.ndarray:
        """Return (words, width) vectors. A word without a row gets the mean of its n-grams' vectors."""
        rows = np.array([self.row(word) for word in words], np.int64)
        vectors = self.table[rows].astype(np.float32)
        for i in np.flatnonzero(rows < 0).tolist():
            from gensim.models.fasttext import ft_ngram_hashes

            buckets = ft_ngram_hashes(words[i], SHORTEST, LONGEST, len(self.ngrams))
            vectors[i] = self.ngrams[buckets].mean(0, np.float32)
        return vectors

    def write(self, folder: Path) -> None:
        super().write(folder)
        save_file({"ngrams": np.ascontiguousarray(self.ngrams, np.float16)}, folder / NGRAMS)

    @classmethod
    def read(cls, folder: Path) -> SubwordVectors:
        words = WordVectors.read(folder)
        return cls(words.rows, words.table, load_file(folder / NGRAMS)["ngrams"], hashed=words.hashed)


class SubwordsByFold(tuple[SubwordVectors, ...]):
    """Each fold has vectors of its own, which were trained on its training texts alone."""

    def write(self, folder: Path) -> None:
        for number, vectors in enumerate(self):
            (folder / f"fold{number}").mkdir()
            vectors.write(folder / f"fold{number}")

    @classmethod
    def read(cls, folder: Path) -> SubwordsByFold:
        count = len(list(folder.glob("fold*")))
        return cls(SubwordVectors.read(folder / f"fold{number}") for number in range(count))
