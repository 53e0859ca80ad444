"""Word vectors for emoji that have none, from their Unicode names."""

from collections.abc import Sequence

import numpy as np
import regex

from emolib.features.word_vectors import WordVectors
from emolib.pretrained.emoji_names import emoji_name
from emolib.text.captions import is_emoji


def lookup_with_names(vectors: WordVectors, words: Sequence[str]) -> np.ndarray:
    """Return (words, width) vectors. An emoji without a vector takes the mean over the words of its name."""
    found = vectors.lookup(words)
    for i in np.flatnonzero(is_emoji(words) & ~found.any(1)).tolist():
        if name := regex.findall(r"[\p{L}\p{N}]+", emoji_name(words[i]).lower()):
            found[i] = vectors.lookup(name).mean(0)
    return found
