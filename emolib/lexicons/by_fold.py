"""A lexicon as each fold uses it.

In a mined lexicon, a rare word's entry repeats the label of the row that it came from. A model would learn to trust
that, and fail on new rows. So the training rows are dealt into parts, and each reads a lexicon mined without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.files import read_json, write_json
from emolib.corpus import Corpus
from emolib.lexicons.table import Lexicon

FILE = "parts.json"
NOT_MINED = -1


@dataclass(frozen=True)
class FoldLexicon:
    whole: Lexicon
    without: tuple[Lexicon, ...]
    """Each part has the lexicon of the other parts."""
    part: np.ndarray
    """Each row of the corpus has its part here, or NOT_MINED."""

    def readers(self) -> list[tuple[Lexicon, np.ndarray]]:
        """Pair each lexicon with the rows that may read it, the whole one first."""
        numbered = enumerate((self.whole, *self.without), NOT_MINED)
        return [(lexicon, np.flatnonzero(self.part == number)) for number, lexicon in numbered]


def shared(lexicon: Lexicon, corpus: Corpus) -> list[FoldLexicon]:
    """Give every row of every fold the whole of a lexicon that was not mined from this corpus."""
    whole = FoldLexicon(lexicon.for_fold(0), (), np.full(len(corpus), NOT_MINED))
    return [whole for _ in corpus.fits()]


def write(folds: Sequence[FoldLexicon], corpus_name: str, folder: Path) -> None:
    """The whole lexicons are one table with a `fold` column, which reads like any other lexicon."""
    Lexicon(pd.concat(mined.whole.entries.assign(fold=fold) for fold, mined in enumerate(folds))).write(folder)
    for fold, mined in enumerate(folds):
        place = folder / f"fold{fold}"
        write_json(place / FILE, {"corpus": corpus_name, "parts": len(mined.without), "part": mined.part.tolist()})
        for number, lexicon in enumerate(mined.without):
            (place / str(number)).mkdir()
            lexicon.write(place / str(number))


def read(folder: Path, corpus_name: str, corpus: Corpus) -> list[FoldLexicon]:
    """Read any lexicon stage's output, for each fold of a corpus."""
    lexicon = Lexicon.read(folder)
    first = folder / "fold0" / FILE
    if not first.is_file() or read_json(first)["corpus"] != corpus_name:
        return shared(lexicon, corpus)
    folds = []
    for fold in corpus.fits():
        place = folder / f"fold{fold.number}"
        facts = read_json(place / FILE)
        without = tuple(Lexicon.read(place / str(number)) for number in range(facts["parts"]))
        folds.append(FoldLexicon(lexicon.for_fold(fold.number), without, np.array(facts["part"])))
    return folds
