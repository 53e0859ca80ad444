"""A table of word vectors, and how a token finds its row."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import Stemmer
from safetensors.numpy import load_file, save_file

from emolib.text.hashing import uniform_vectors, word_digest

WORDS = "words.parquet"
TABLE = "vectors.safetensors"

_STRETCHED = re.compile(r"(.)\1{2,}")
_stem = Stemmer.Stemmer("english").stemWord


def spellings(word: str) -> Iterator[str]:
    """Yield the forms to look up, best first: as written, without `#`, with stretched letters cut, and the stem."""
    yield word
    bare = word.removeprefix("#") or word
    yield bare
    yield _STRETCHED.sub(r"\1\1", bare)
    shortened = _STRETCHED.sub(r"\1", bare)
    yield shortened
    yield _stem(shortened)


@dataclass(frozen=True)
class WordVectors:
    rows: dict[str, int]
    """Several words may share a row."""
    table: np.ndarray  # (rows, width)
    hashed: bool = field(default=False, kw_only=True)
    """Whether `rows` holds the words' digests. Only digests are written, since the words come from a corpus."""

    @property
    def width(self) -> int:
        return self.table.shape[1]

    def row(self, word: str) -> int:
        """Return the row of exactly this word, or -1."""
        return self.rows.get(word_digest(word) if self.hashed else word, -1)

    def find(self, words: Sequence[str]) -> np.ndarray:
        """Return each word's row under its best spelling, or -1."""
        candidates = (map(self.row, spellings(word)) for word in words)
        return np.array([next((row for row in rows if row >= 0), -1) for rows in candidates], np.int64)

    def lookup(self, words: Sequence[str], unseen: float = 0.0) -> np.ndarray:
        """Return (words, width) vectors. A word without a row gets values uniform in ±`unseen`, drawn by its stem."""
        rows = self.find(words)
        vectors = self.table[rows].astype(np.float32)
        missing = np.flatnonzero(rows < 0).tolist()
        vectors[missing] = 0
        if unseen:
            vectors[missing] = unseen * uniform_vectors([_stem(words[i]) for i in missing], self.width)
        return vectors

    def lower_cased(self) -> WordVectors:
        """Tokens are lower case. A word that only has other spellings takes the one with the first row."""
        others = {word.lower(): row for word, row in sorted(self.rows.items(), key=lambda item: -item[1])}
        return WordVectors(others | {word: row for word, row in self.rows.items() if word in others}, self.table)

    def pruned(self, keep: int, words: Sequence[str]) -> WordVectors:
        """Keep the first `keep` rows that are in use, and those of `words`. Vector files put frequent words first."""
        found = self.find(words)
        kept = np.union1d(np.unique(np.fromiter(self.rows.values(), np.int64))[:keep], found[found >= 0])
        new = dict(zip(kept.tolist(), range(len(kept)), strict=True))
        return WordVectors({word: new[row] for word, row in self.rows.items() if row in new}, self.table[kept])

    def halved(self) -> WordVectors:
        """Round the table to half precision, as it is saved, so that training sees what prediction will."""
        return replace(self, table=self.table.astype(np.float16))

    def write(self, folder: Path) -> None:
        rows = self.rows if self.hashed else {word_digest(word): row for word, row in self.rows.items()}
        digests = sorted(rows)
        pq.write_table(pa.table({"digest": digests, "row": [rows[digest] for digest in digests]}), folder / WORDS)
        save_file({"table": np.ascontiguousarray(self.table, np.float16)}, folder / TABLE)

    @classmethod
    def read(cls, folder: Path) -> WordVectors:
        columns = pq.ParquetFile(folder / WORDS).read().to_pydict()
        hashed = "digest" in columns  # the first release wrote the words themselves
        rows = dict(zip(columns["digest" if hashed else "word"], columns["row"], strict=True))
        return cls(rows, load_file(folder / TABLE)["table"], hashed=hashed)
