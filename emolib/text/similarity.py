"""Finding texts that share most of their words, by MinHash, in time that is linear in the words."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from emolib.text.tokens import Tokens

MIN_JACCARD = 0.7
"""The share of two texts' distinct words that both must have."""
BANDS = 16
HASHES_PER_BAND = 4
"""A pair at the threshold meets in some band with probability 1 - (1 - 0.7^4)^16 = 0.99."""


def similar_in_another_part(keys: Sequence[str], parts: np.ndarray) -> np.ndarray:
    """Return whether each text, given by its copy key, is similar to one in another part, such as another fold.

    Every pair that counts is checked exactly, so this may miss a text but never marks one wrongly.
    """
    found = np.zeros(len(keys), bool)
    if not keys:
        return found
    words = _word_sets(keys)
    sizes = np.diff(words.indptr)
    for buckets in _buckets(words):
        partners = _partners(buckets, parts)
        rows = np.flatnonzero(~found & (partners >= 0))
        others = partners[rows]
        shared = (words[rows] * words[others]).sum(axis=1)
        found[rows] = shared / (sizes[rows] + sizes[others] - shared) >= MIN_JACCARD
    return found


def _word_sets(keys: Sequence[str]) -> csr_array:
    """The matrix (texts, words) marks each text's words. No row is empty."""
    tokens = Tokens.of(key.split(" ") for key in keys)
    words = csr_array((np.ones(len(tokens.ids), bool), tokens.ids, tokens.offsets), copy=True)
    words.sum_duplicates()
    return words


def _buckets(words: csr_array) -> Iterator[np.ndarray]:
    """Return, for each band, a number from 0 up for each text. Texts with the same MinHashes have the same number."""
    rng = np.random.default_rng(0)
    for _ in range(BANDS):
        signature = np.zeros(words.shape[0], np.uint64)
        for hashes in rng.integers(2**64, size=(HASHES_PER_BAND, words.shape[1]), dtype=np.uint64):
            signature ^= np.minimum.reduceat(hashes[words.indices], words.indptr[:-1])
        yield pd.factorize(signature)[0]


def _partners(buckets: np.ndarray, parts: np.ndarray) -> np.ndarray:
    """Find each row a row of its bucket in another part, or -1. Looking for only one keeps the work linear."""
    rows = np.arange(len(buckets))
    first = np.full(len(buckets), len(buckets))
    np.minimum.at(first, buckets, rows)
    apart = parts != parts[first[buckets]]
    last_apart = np.full(len(buckets), -1)
    np.maximum.at(last_apart, buckets[apart], rows[apart])
    return np.where(apart, first[buckets], last_apart[buckets])
