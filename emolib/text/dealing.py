"""Dealing rows into parts by a hash of their text, so that copies and documents stay together.

A draw never comes from a row's label or place. Splits, inner folds and a mined lexicon's parts all start here.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd

from emolib.corpus import Corpus, Fold
from emolib.text.copies import copy_groups
from emolib.text.tokens import Tokens

FitPredict = Callable[[Corpus, Tokens, Fold], np.ndarray]
"""It learns from a fold's training and validation rows, and returns scores for its test rows."""


def groups(frame: pd.DataFrame) -> np.ndarray:
    """Return a key for each row, which it shares with the rows that must stay with it."""
    documents = frame["document"].fillna("") if "document" in frame else [""] * len(frame)
    copies = copy_groups(frame["text"].tolist())
    keys = [f"d{document}" if document else f"t{copy}" for document, copy in zip(documents, copies, strict=True)]
    return np.array(keys, object)


def uniform(keys: Iterable[str], salt: str) -> np.ndarray:
    """Draw a number in [0, 1) for each key, the same on every machine."""
    digests = b"".join(hashlib.blake2b(f"{salt}\0{key}".encode(), digest_size=8).digest() for key in keys)
    return (np.frombuffer(digests, "<u8") >> np.uint64(11)) / 2.0**53


def deal(draws: np.ndarray, parts: int, *, stable: bool = False) -> np.ndarray:
    """Return each row's part, from 0. Rows with the same draw share one.

    The groups are dealt in turn, which makes the parts even. With `stable`, a row's part depends on its draw alone.
    """
    if stable:
        return (draws * parts).astype(np.int64)
    return np.unique(draws, return_inverse=True)[1] % parts


def leave_each_out(rows: np.ndarray, part: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield, for each part in order, the rows of the other parts and its own. `part` has one element a row."""
    for number in range(part.max(initial=-1) + 1):
        yield rows[part != number], rows[part == number]
