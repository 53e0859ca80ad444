"""Texts without labels, for a student to learn from."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

FILE = "texts.parquet"


@dataclass(frozen=True)
class UnlabelledTexts:
    texts: list[str]

    def write(self, folder: Path) -> None:
        pd.DataFrame({"text": self.texts}, dtype="str").to_parquet(folder / FILE, index=False)

    @classmethod
    def read(cls, folder: Path) -> UnlabelledTexts:
        return cls(pd.read_parquet(folder / FILE)["text"].tolist())
