"""A CSV with a term and one 0/1 column an emotion, as EmoSenticNet has it."""

import csv
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.lines import find, lines
from emolib.base.settings import Settings
from emolib.lexicons.table import Lexicon


def read(path: Path, options: Settings) -> Lexicon:
    file = find(path, "*.csv")[0]
    records = [(number, next(csv.reader([line]))) for number, line in lines(file)]
    if len(records) < 2:
        raise EmolibError(f"{file}: expected a header and at least one term.")
    categories = [name.strip().lower() for name in records[0][1][1:]]
    categories = ["sadness" if name == "sad" else name for name in categories]
    entries = []
    for number, (term, *cells) in records[1:]:
        if len(cells) != len(categories):
            raise EmolibError(f"{file}, line {number}: expected a term and {len(categories)} cells.")
        # A few cells hold 2 or 10. The EWLLE paper's count comes out only without them.
        entries += [(term, category, 1.0) for category, cell in zip(categories, cells, strict=True) if cell == "1"]
    return Lexicon.parsed(path, entries, f"{len(records) - 1:,} terms")
