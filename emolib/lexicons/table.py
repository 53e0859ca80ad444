"""The one table that every lexicon becomes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from emolib.base.errors import EmolibError

FILE = "lexicon.parquet"

Entries: TypeAlias = Iterable[tuple[str, str, float]] | pd.DataFrame


@dataclass(frozen=True)
class Lexicon:
    entries: pd.DataFrame
    """`term`, `category` and `value`, sorted. A lexicon mined from a corpus also has the `fold` of each row."""
    origin: str = ""
    """What a reader found in its file, such as "8,222 clues", to check against the makers' count. It is not stored."""
    hashed: bool = False
    """Whether each word of a term is replaced by its digest, as in a saved model. `matcher.hashed` makes these."""

    @classmethod
    def of(cls, entries: Entries) -> Lexicon:
        """Make a lexicon of (term, category, value) rows. Where a pair repeats, its values are averaged."""
        frame = pd.DataFrame(entries, columns=["term", "category", "value"])
        frame = frame.astype({"term": "str", "category": "str", "value": float})
        return cls(frame.groupby(["term", "category"], as_index=False).mean())

    @classmethod
    def parsed(cls, path: Path, entries: Entries, origin: str) -> Lexicon:
        """Make the lexicon that a reader returns, and refuse an empty one."""
        found = cls.of(entries).entries
        if found.empty:
            raise EmolibError(f"{path} gives no term a value. Check the file, and `reader` in params.yaml.")
        return cls(found, origin)

    def __len__(self) -> int:
        return self.entries["term"].nunique()

    def for_fold(self, number: int) -> Lexicon:
        if "fold" not in self.entries:
            return self
        return Lexicon(self.entries[self.entries["fold"] == number].drop(columns="fold").reset_index(drop=True))

    def summary(self) -> str:
        origin = f", from {self.origin}" if self.origin else ""
        return f"{len(self):,} entries, {len(self.entries) / max(len(self), 1):.2f} labels each{origin}"

    def write(self, folder: Path) -> None:
        entries = self.entries.rename(columns={"term": "digest"}) if self.hashed else self.entries
        entries.to_parquet(folder / FILE, index=False)

    @classmethod
    def read(cls, folder: Path) -> Lexicon:
        entries = pd.read_parquet(folder / FILE)
        return cls(entries.rename(columns={"digest": "term"}), hashed="digest" in entries)
