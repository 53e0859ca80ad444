"""Vectors kept by the content that they were made from, so that a new version of the data encodes only new rows."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np


class VectorCache:
    """`maker` is everything besides a row's content that decides its vector: the model, its settings, the code."""

    def __init__(self, folder: Path, maker: str, dtype: type[np.generic]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path, self.dtype = folder / f"{hashlib.sha256(maker.encode()).hexdigest()[:16]}.sqlite", dtype

    def vectors(self, keys: Sequence[str], encode: Callable[[list[int]], np.ndarray]) -> np.ndarray:
        """One row a key. `encode` gets the position of each new key, once, and its rows are stored before this returns.

        A caller that works through a corpus in chunks therefore resumes after a kill.
        """
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, value BLOB)")
            positions = {key: position for position, key in enumerate(keys)}
            query = "SELECT value FROM vectors WHERE key = ?"
            found = {key: row[0] for key in positions for row in database.execute(query, (key,))}
            if new := [position for key, position in positions.items() if key not in found]:
                made = {keys[i]: row.tobytes() for i, row in zip(new, encode(new).astype(self.dtype), strict=True)}
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", made.items())
                found |= made
        return np.stack([np.frombuffer(found[key], self.dtype) for key in keys])
