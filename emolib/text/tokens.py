"""Many tokenised texts as flat arrays, so that work is done once a distinct word and spread by index."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:  # scoring does without it
    import pyarrow as pa

FILE = "tokens.parquet"


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return the ranges [start, start + length), end to end."""
    ends = np.cumsum(lengths)
    return np.arange(ends[-1] if len(ends) else 0) + np.repeat(starts - (ends - lengths), lengths)


@dataclass(frozen=True)
class Tokens:
    """Text i is `words[j] for j in ids[offsets[i] : offsets[i + 1]]`."""

    words: list[str]
    ids: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of(cls, texts: Iterable[Iterable[Any]]) -> Tokens:
        """Number the words as they first appear."""
        numbers = defaultdict[Any, int](count().__next__)
        ids = array("q")
        offsets = array("q", [0])
        for words in texts:
            ids.extend(map(numbers.__getitem__, words))
            offsets.append(len(ids))
        return cls(list(numbers), np.array(ids, np.int64), np.array(offsets, np.int64))

    @classmethod
    def from_arrow(cls, lists: pa.Array) -> Tokens:
        encoded = lists.flatten().dictionary_encode()
        offsets = lists.offsets.to_numpy().astype(np.int64)
        return cls(encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.int64), offsets - offsets[0])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    @property
    def owners(self) -> np.ndarray:
        """Return the text that each token stands in."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def take(self, rows: np.ndarray, limit: int | None = None) -> Tokens:
        """Return those texts, each cut after `limit` tokens. The words keep their numbers."""
        starts = self.offsets[rows]
        lengths = np.clip(self.offsets[rows + 1] - starts, 0, limit)
        return Tokens(self.words, self.ids[spans(starts, lengths)], np.concatenate([[0], np.cumsum(lengths)]))

    def keep(self, wanted: np.ndarray) -> Tokens:
        """Return the same texts with only the tokens that `wanted` marks."""
        return Tokens(self.words, self.ids[wanted], np.concatenate([[0], np.cumsum(wanted)])[self.offsets])

    def padded(self, fill: int, width: int | None = None) -> np.ndarray:
        """Return (texts, width) word numbers. `width` is at least, and by default, the longest text's length."""
        lengths = self.lengths
        grid = np.full((len(self), lengths.max(initial=0) if width is None else width), fill)
        grid[np.arange(grid.shape[1]) < lengths[:, None]] = self.ids
        return grid

    def to_arrow(self) -> pa.Array:
        import pyarrow as pa

        return pa.LargeListArray.from_arrays(self.offsets, pa.array(self.words, pa.large_string()).take(self.ids))

    def to_lists(self) -> list[list[str]]:
        words = np.array(self.words, object)[self.ids].tolist()
        return [words[start:end] for start, end in pairwise(self.offsets.tolist())]

    def write(self, folder: Path) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        pq.write_table(pa.table({"tokens": self.to_arrow()}), folder / FILE)

    @classmethod
    def read(cls, folder: Path) -> Tokens:
        import pyarrow.parquet as pq

        return cls.from_arrow(pq.ParquetFile(folder / FILE).read()["tokens"].combine_chunks())
