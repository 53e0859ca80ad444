"""Sparse TF-IDF over word n-grams and character n-grams within words.

The values are scikit-learn's (`sublinear_tf`, `char_wb`), each block of unit length. N-grams are 64-bit keys, and a
word's characters are taken apart once however often it occurs.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field
from safetensors import safe_open
from safetensors.numpy import save_file
from scipy import sparse

from emolib.base.settings import Settings
from emolib.text.hashing import characters, ngram_keys, word_keys
from emolib.text.tokens import Tokens

FILE = "tfidf.safetensors"

Numbering = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray | pd.Index]]
"""A numbering gives each key its column (-1 for none), and all the columns' keys."""


class TfidfParams(Settings):
    words: tuple[int, int] = (1, 2)
    """The shortest and longest n-gram; likewise below."""
    characters: tuple[int, int] = (2, 5)
    min_texts: int = Field(2, ge=1)
    """How many training texts an n-gram must occur in."""


def _count(keys: np.ndarray, lengths: np.ndarray, sizes: tuple[int, int], number: Numbering) -> tuple:
    """Return (sequences, columns) n-gram counts, and the columns' keys."""
    found = [(starts, grams) for n, starts, grams in ngram_keys(keys, lengths, sizes[1]) if n >= sizes[0]]
    starts, grams = map(np.concatenate, zip(*found, strict=True))
    column, vocabulary = number(grams)
    known = column >= 0
    owner = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[starts[known]]
    cells = (np.ones(len(owner), np.float32), (owner, column[known].astype(np.int32)))
    return sparse.csr_array(cells, shape=(len(lengths), len(vocabulary))), vocabulary


def _count_words(tokens: Tokens, params: TfidfParams, number: Numbering) -> tuple:
    return _count(word_keys(tokens.words)[tokens.ids], tokens.lengths, params.words, number)


def _count_characters(tokens: Tokens, params: TfidfParams, number: Numbering) -> tuple:
    by_word, vocabulary = _count(*characters([f" {word} " for word in tokens.words]), params.characters, number)
    cells = (np.ones(len(tokens.ids), np.float32), tokens.ids.astype(np.int32), tokens.offsets.astype(np.int32))
    return sparse.csr_array(cells, shape=(len(tokens), len(tokens.words))) @ by_word, vocabulary


_COUNTERS = {"words": _count_words, "characters": _count_characters}


@dataclass(frozen=True)
class Block:
    keys: pd.Index
    idf: np.ndarray

    def number(self, grams: np.ndarray) -> tuple[np.ndarray, pd.Index]:
        return self.keys.get_indexer(grams), self.keys

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        counts.data = (1 + np.log(counts.data)) * self.idf[counts.indices]
        squares = sparse.csr_array((counts.data**2, counts.indices, counts.indptr), shape=counts.shape)
        counts.data /= np.repeat(np.sqrt(squares @ np.ones(counts.shape[1], np.float32)), np.diff(counts.indptr))
        return counts


@dataclass(frozen=True)
class Tfidf:
    params: TfidfParams
    blocks: dict[str, Block]

    @classmethod
    def fit(cls, tokens: Tokens, params: TfidfParams) -> Tfidf:
        blocks = {}
        for name, count in _COUNTERS.items():
            counts, keys = count(tokens, params, lambda grams: pd.factorize(grams, sort=True))
            texts = np.bincount(counts.indices, minlength=len(keys))
            kept = texts >= params.min_texts
            idf = np.log((1 + len(tokens)) / (1 + texts[kept])) + 1
            blocks[name] = Block(pd.Index(keys[kept]), idf.astype(np.float32))
        return cls(params, blocks)

    def transform(self, tokens: Tokens) -> sparse.csr_array:
        parts = [
            block.weigh(_COUNTERS[name](tokens, self.params, block.number)[0]) for name, block in self.blocks.items()
        ]
        return sparse.hstack(parts, format="csr")

    def write(self, folder: Path) -> None:
        arrays = {f"{name}.keys": block.keys.to_numpy() for name, block in self.blocks.items()}
        arrays |= {f"{name}.idf": block.idf for name, block in self.blocks.items()}
        save_file(arrays, folder / FILE, {"params": self.params.model_dump_json()})

    @classmethod
    def read(cls, folder: Path) -> Tfidf:
        with safe_open(folder / FILE, "numpy") as file:
            get = file.get_tensor
            blocks = {name: Block(pd.Index(get(f"{name}.keys")), get(f"{name}.idf")) for name in _COUNTERS}
            return cls(TfidfParams.model_validate_json(file.metadata()["params"]), blocks)
