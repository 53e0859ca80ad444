"""The hand-crafted vector of Akhtar et al.'s ensemble: TF-IDF, weighted word vectors, lexicon scores and VADER."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from emolib.features.tfidf import Tfidf
from emolib.features.vader import SCORES, vader
from emolib.lexicons.matcher import Matcher, hashed
from emolib.lexicons.table import FILE as LEXICON
from emolib.lexicons.table import Lexicon
from emolib.text.hashing import ngram_keys, word_keys
from emolib.text.tokens import Tokens


@dataclass(frozen=True)
class Sizes:
    ngrams: int
    vector: int
    scores: int


@dataclass(frozen=True)
class HandcraftedFeatures:
    ngrams: sparse.csr_array  # (texts, n-grams)
    dense: np.ndarray  # (texts, vector + scores): the mean word vector, the lexicon's categories, then VADER

    def __getitem__(self, rows: np.ndarray) -> HandcraftedFeatures:
        return HandcraftedFeatures(self.ngrams[rows], self.dense[rows])


@dataclass(frozen=True)
class Handcrafted:
    tfidf: Tfidf
    """It is fitted on training rows."""
    lexicon: Lexicon | None

    @cached_property
    def matcher(self) -> Matcher | None:
        return None if self.lexicon is None else Matcher(self.lexicon)

    def sizes(self, width: int) -> Sizes:
        """Count the columns of each part, with word vectors of that width."""
        categories = len(self.matcher.categories) if self.matcher else 0
        return Sizes(sum(len(block.idf) for block in self.tfidf.blocks.values()), width, categories + len(SCORES))

    def transform(self, texts: Iterable[str], tokens: Tokens, vectors: np.ndarray) -> HandcraftedFeatures:
        """`vectors` has a row for each of `tokens.words`, which is zero for a word without a vector."""
        totals = self.matcher.totals(tokens) if self.matcher else np.zeros((len(tokens), 0))
        damped = np.sign(totals) * np.log1p(np.abs(totals))  # or a long text would lie far from all training rows
        dense = np.hstack([weighted_vectors(self.tfidf, tokens, vectors), damped, vader(texts)], dtype=np.float32)
        return HandcraftedFeatures(self.tfidf.transform(tokens), dense)

    def write(self, folder: Path) -> None:
        self.tfidf.write(folder)
        if self.lexicon is not None:
            hashed(self.lexicon).write(folder)

    @classmethod
    def read(cls, folder: Path) -> Handcrafted:
        return cls(Tfidf.read(folder), Lexicon.read(folder) if (folder / LEXICON).is_file() else None)


def weighted_vectors(tfidf: Tfidf, tokens: Tokens, vectors: np.ndarray) -> np.ndarray:
    """Σ tf · idf · vector / Σ tf · idf, over the words that have a vector. A word unknown to `tfidf` is the rarest."""
    block = tfidf.blocks["words"]
    _, _, keys = next(ngram_keys(word_keys(tokens.words), np.ones(len(tokens.words), np.int64), 1))
    idf = np.append(block.idf, block.idf.max(initial=1))[block.keys.get_indexer(keys)] * vectors.any(1)
    weights = sparse.csr_array((idf[tokens.ids], tokens.ids, tokens.offsets), shape=(len(tokens), len(tokens.words)))
    return weights @ vectors / np.maximum(weights.sum(1), 1)[:, None]  # no idf is below 1
