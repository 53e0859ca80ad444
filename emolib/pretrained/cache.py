"""Vectors kept by the content that they were made from, so that a new version of the data encodes only new rows."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

import numpy as np
from filelock import FileLock

from emolib.base.progress import say, track
from emolib.text.tokens import Tokens

CHUNK = 1024
"""The rows between two writes to the cache, which is as much as a kill loses."""

Encode = Callable[[np.ndarray], np.ndarray]
"""It takes positions among the keys, and returns a vector for each."""


class VectorCache:
    """`fingerprint` is everything besides a row's content that decides its vector: the model, settings and code."""

    def __init__(self, folder: Path | None, fingerprint: str, dtype: type[np.generic]) -> None:
        """Without a folder, nothing is kept."""
        self.dtype = dtype
        self.path: Path | str = ":memory:"
        if folder:
            self.path = folder / "vectors" / f"{hashlib.sha256(fingerprint.encode()).hexdigest()[:16]}.sqlite"
            self.path.parent.mkdir(parents=True, exist_ok=True)

    def alone(self) -> AbstractContextManager:
        """Keep out any other process that asks for this too. It then finds the vectors instead of making them."""
        return FileLock(self.path.with_suffix(".lock")) if isinstance(self.path, Path) else nullcontext()

    def chunks(
        self, keys: Sequence[str], rows: np.ndarray, encode: Encode, size: int | None = None
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield `rows`, which are positions in `keys`, `size` at a time with their vectors.

        `encode` sees each key that the cache lacks once, and its vectors are stored before they are yielded.
        """
        size = size or CHUNK
        for start in track(range(0, len(rows), size), "Encoding"):
            chunk = rows[start : start + size]
            found = self._vectors({keys[row]: row for row in chunk}, encode)
            yield chunk, np.stack([np.frombuffer(found[keys[row]], self.dtype) for row in chunk])

    def _vectors(self, rows: dict[str, int], encode: Encode) -> dict[str, bytes]:
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, value BLOB)")
            query = "SELECT value FROM vectors WHERE key = ?"
            found = {key: record[0] for key in rows for record in database.execute(query, (key,))}
            if new := [key for key in rows if key not in found]:
                vectors = encode(np.array([rows[key] for key in new])).astype(self.dtype)
                made = {key: vector.tobytes() for key, vector in zip(new, vectors, strict=True)}
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", made.items())
                found |= made
        return found


def cached_vectors(
    encoder: Callable[[Tokens], np.ndarray],
    tokens: Tokens,
    folder: Path | None,
    fingerprint: str,
    dtype: type[np.generic] = np.float32,
) -> np.ndarray:
    """Return `encoder(tokens)`, and encode only the texts that the cache in `folder` lacks."""
    keys = [hashlib.blake2b(ids.tobytes()).hexdigest()[:32] for ids in np.split(tokens.ids, tokens.offsets[1:-1])]
    encoded: list[int] = []

    def encode(rows: np.ndarray) -> np.ndarray:
        encoded.append(len(rows))
        return encoder(tokens.take(rows))

    order = np.argsort(tokens.lengths, kind="stable")  # a chunk of like lengths fills its batches
    chunks = VectorCache(folder, fingerprint, dtype).chunks(keys, order, encode)
    vectors = np.concatenate([vectors for _, vectors in chunks])
    if folder:
        say(f"Encoded {sum(encoded):,} new texts; the cache had the other {len(keys) - sum(encoded):,}.")
    return vectors[np.argsort(order)]
