"""A mined lexicon as one fold uses it.

A rare word's entry repeats the answer of the row that it came from. A model would learn to trust that, and fail on new
rows. So the training rows are dealt into parts, and each part reads a lexicon that was mined without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.files import read_json, write_json
from emolib.lexicons.table import Lexicon

FILE = "parts.json"
NOT_MINED = -1


@dataclass(frozen=True)
class MinedLexicon:
    corpus: str
    whole: Lexicon
    without: tuple[Lexicon, ...]
    """For each part, the lexicon of the other parts."""
    part: np.ndarray
    """For each row of the corpus, its part or NOT_MINED."""

    def readers(self) -> list[tuple[Lexicon, np.ndarray]]:
        """Each lexicon with the rows that may read it, the whole one first."""
        numbered = enumerate((self.whole, *self.without), NOT_MINED)
        return [(lexicon, np.flatnonzero(self.part == number)) for number, lexicon in numbered]

    @classmethod
    def read(cls, folder: Path, corpus: str, fold: int, rows: int) -> MinedLexicon:
        """Any lexicon stage's output. A published lexicon, or one from another corpus, serves every row whole."""
        if not (folder / "fold0").is_dir() or read_json(folder / "fold0" / FILE)["corpus"] != corpus:
            return cls(corpus, Lexicon.read(folder).for_fold(0), (), np.full(rows, NOT_MINED))
        place = folder / f"fold{fold}"
        facts = read_json(place / FILE)
        without = tuple(Lexicon.read(place / str(number)) for number in range(facts["parts"]))
        return cls(corpus, Lexicon.read(folder).for_fold(fold), without, np.array(facts["part"]))


def write(folds: Sequence[MinedLexicon], folder: Path) -> None:
    """The whole lexicons are one table with a `fold` column, which reads like any other lexicon."""
    Lexicon(pd.concat(mined.whole.entries.assign(fold=fold) for fold, mined in enumerate(folds))).write(folder)
    for fold, mined in enumerate(folds):
        place = folder / f"fold{fold}"
        write_json(place / FILE, {"corpus": mined.corpus, "parts": len(mined.without), "part": mined.part.tolist()})
        for number, lexicon in enumerate(mined.without):
            (place / str(number)).mkdir()
            lexicon.write(place / str(number))
