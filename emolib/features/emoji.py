"""Emoji vectors: the bag of words that describes each emoji, averaged over word vectors (Wijeratne et al. 2017)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from emolib.features.word_vectors import WordVectors
from emolib.text.tokens import Tokens

Knowledge = Literal["names", "senses", "definitions", "processed", "own"]
"""`processed` is the definitions without stop words, lemmatised. `own` is the word vectors' own row for the emoji."""

DESCRIPTIONS = "descriptions.parquet"
SIMILARITIES = "similarities.parquet"


@dataclass(frozen=True)
class EmojiKnowledge:
    emoji: list[str]
    descriptions: dict[str, Tokens]
    """For each kind of knowledge that is at hand, one text an emoji."""
    ratings: pd.DataFrame | None
    """EmoSim508: `first`, `second` and people's `rating` of their similarity."""

    def write(self, folder: Path) -> None:
        columns = {kind: texts.to_lists() for kind, texts in self.descriptions.items()}
        pq.write_table(pa.table({"emoji": self.emoji, **columns}), folder / DESCRIPTIONS)
        if self.ratings is not None:
            self.ratings.to_parquet(folder / SIMILARITIES)

    @classmethod
    def read(cls, folder: Path) -> EmojiKnowledge:
        table = pq.ParquetFile(folder / DESCRIPTIONS).read()
        descriptions = {kind: Tokens.from_arrow(table[kind].combine_chunks()) for kind in table.column_names[1:]}
        ratings = pd.read_parquet(folder / SIMILARITIES) if (folder / SIMILARITIES).exists() else None
        return cls(table["emoji"].to_pylist(), descriptions, ratings)

    def vectors(self, kind: Knowledge, words: WordVectors) -> WordVectors:
        """Σ E_i C_i / Σ C_i over the words of each description that have a vector, in the precision that is saved."""
        if kind == "own":
            emoji = [one for one in self.emoji if words.row(one) >= 0]
            table = words.lookup(emoji)
        else:
            emoji = self.emoji
            texts = self.descriptions[kind]
            vectors = words.lookup(texts.words)
            texts = texts.keep(np.abs(vectors).sum(1)[texts.ids] > 0)
            counts = sparse.csr_array(
                (np.ones(len(texts.ids), np.float32), texts.ids, texts.offsets), (len(texts), len(vectors))
            )
            table = counts @ vectors / np.maximum(texts.lengths, 1)[:, None]
        return WordVectors({one: row for row, one in enumerate(emoji)}, table.astype(np.float16))

    def agreement(self, vectors: WordVectors) -> tuple[float | None, int]:
        """Return Spearman's correlation of cosines with people's ratings, and the pairs that have vectors."""
        if self.ratings is None:
            return None, 0
        first, second = (lookup_emoji(vectors, self.ratings[side].tolist()) for side in ("first", "second"))
        norms = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
        known = norms > 0
        pairs = self.ratings.loc[known, ["rating"]].assign(cosine=(first * second).sum(1)[known] / norms[known])
        rho = pairs.corr("spearman").iloc[0, 1]
        if np.isnan(rho) or len(pairs) < 3:
            return None, len(pairs)
        return round(float(rho), 4), len(pairs)


def lookup_emoji(vectors: WordVectors, emoji: Sequence[str]) -> np.ndarray:
    """Return (emoji, width) vectors. A sequence without a row is the mean of its parts that have one, else zero."""
    found = np.zeros((len(emoji), vectors.width), np.float32)
    for i, one in enumerate(emoji):
        parts = [one] if vectors.row(one) >= 0 else list(one)
        if rows := [row for row in map(vectors.row, parts) if row >= 0]:
            found[i] = vectors.table[rows].mean(0, np.float32)
    return found
