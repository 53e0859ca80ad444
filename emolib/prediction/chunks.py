"""Cutting a stream of rows into chunks of bounded size, between documents only."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

T = TypeVar("T")

ROWS = 5000
CHARACTERS = 500_000


def document_ends(documents: Iterable[str]) -> np.ndarray:
    """Mark the rows after which every document that has begun is over. A row with no document stands alone."""
    keys = np.fromiter((hash(name) if name else row for row, name in enumerate(documents)), np.int64)
    _, first_from_end, document = np.unique(keys[::-1], return_index=True, return_inverse=True)
    last_row = (len(keys) - 1 - first_from_end)[document[::-1]]
    return np.maximum.accumulate(last_row) == np.arange(len(keys))


def chunked(rows: Iterable[T], size: Callable[[T], int], may_end: np.ndarray | None = None) -> Iterator[list[T]]:
    """Yield at least one chunk. Each is full at `ROWS` rows, or when their sizes add up to `CHARACTERS`."""
    chunk: list[T] = []
    characters = 0
    number = -1
    for number, row in enumerate(rows):
        chunk.append(row)
        characters += size(row)
        if (len(chunk) >= ROWS or characters >= CHARACTERS) and (may_end is None or may_end[number]):
            yield chunk
            chunk = []
            characters = 0
    if chunk or number < 0:
        yield chunk
