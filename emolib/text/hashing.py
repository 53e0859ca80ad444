"""64-bit keys for words and n-grams, computed for whole arrays at once, and digests of single words.

Saved models store these instead of their corpus's words, so the formulas are part of their format.
"""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from emolib.text.tokens import spans

_BASE = np.uint64(0x9E3779B97F4A7C15)


def _mix(keys: np.ndarray) -> np.ndarray:
    """Return a bijection that scatters nearby values (SplitMix64's finaliser)."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def word_digest(word: str) -> str:
    """Sixteen hexadecimal digits that stand for the word where a saved model needs to look it up."""
    return hashlib.blake2b(word.encode(), digest_size=8).hexdigest()


def characters(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the words' code points end to end, and each word's length."""
    codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).astype(np.uint64)
    return codes, np.fromiter(map(len, words), np.int64, len(words))


def word_keys(words: Sequence[str]) -> np.ndarray:
    codes, lengths = characters(words)
    places = spans(np.ones_like(lengths), lengths).astype(np.uint64)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(_mix(codes + places * _BASE))])
    ends = np.cumsum(lengths)
    return sums[ends] - sums[ends - lengths]


def ngram_keys(keys: np.ndarray, lengths: np.ndarray, longest: int) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Yield n, where each n-gram starts, and its key, for n from 1 to `longest`.

    `keys` holds sequences end to end, and no n-gram crosses from one into the next.
    """
    starts = np.arange(len(keys))
    room = np.repeat(np.cumsum(lengths), lengths) - starts
    grams = np.zeros(len(keys), np.uint64)
    for n in range(1, longest + 1):
        fits = room[starts] >= n
        starts = starts[fits]
        grams = _mix(grams[fits] * _BASE + keys[starts + n - 1])
        yield n, starts, grams


def uniform_vectors(words: Sequence[str], width: int) -> np.ndarray:
    """Return (words, width) values uniform in [-1, 1) that depend on the word alone."""
    bits = _mix(word_keys(words)[:, None] + np.arange(1, width + 1, dtype=np.uint64) * _BASE)
    return (bits >> np.uint64(40)).astype(np.float32) / 2**23 - 1
