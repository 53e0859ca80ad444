"""Vectors kept by the content that they were made from, so that a new version of the data encodes only new rows."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from emolib.base.progress import track

CHUNK = 1024
"""Texts between two writes to the cache, which is as much as a kill loses."""

Encode = Callable[[np.ndarray], np.ndarray]
"""From positions among the keys to a row each."""


class VectorCache:
    """`maker` is everything besides a row's content that decides its vector: the model, its settings, the code."""

    def __init__(self, folder: Path | None, maker: str, dtype: type[np.generic]) -> None:
        """Without a folder, nothing is kept."""
        self.dtype = dtype
        self.path: Path | str = ":memory:"
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            self.path = folder / f"{hashlib.sha256(maker.encode()).hexdigest()[:16]}.sqlite"

    def of_texts(self, keys: Sequence[str], lengths: np.ndarray, encode: Encode) -> np.ndarray:
        """One row a key, made a chunk at a time, in order of length so that batches need little padding."""
        order = np.argsort(lengths, kind="stable")

        def part(chunk: np.ndarray) -> np.ndarray:
            return self.vectors([keys[row] for row in chunk], lambda new: encode(chunk[new]))

        chunks = [order[start : start + CHUNK] for start in range(0, len(order), CHUNK)]
        return np.concatenate([part(chunk) for chunk in track(chunks, "Encoding")])[np.argsort(order)]

    def vectors(self, keys: Sequence[str], encode: Encode) -> np.ndarray:
        """One row a key. `encode` gets each new key's position once, and its rows are stored before this returns."""
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, value BLOB)")
            positions = {key: position for position, key in enumerate(keys)}
            query = "SELECT value FROM vectors WHERE key = ?"
            found = {key: row[0] for key in positions for row in database.execute(query, (key,))}
            if new := [position for key, position in positions.items() if key not in found]:
                rows = encode(np.array(new)).astype(self.dtype)
                made = {keys[i]: row.tobytes() for i, row in zip(new, rows, strict=True)}
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", made.items())
                found |= made
        return np.stack([np.frombuffer(found[key], self.dtype) for key in keys])
