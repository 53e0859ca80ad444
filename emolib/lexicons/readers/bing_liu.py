"""Hu and Liu's two files of positive and negative words, with `;` before comments."""

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.lines import find, lines
from emolib.base.settings import Settings
from emolib.lexicons.table import Lexicon


def read(path: Path, options: Settings) -> Lexicon:
    if path.is_file():
        raise EmolibError(f"{path}: this lexicon is two files. Let `path` name their folder.")
    lists = {
        side: [line.strip() for _, line in lines(find(path, f"{side}-words.txt")[0], "latin-1") if line[0] != ";"]
        for side in ("positive", "negative")
    }
    origin = " and ".join(f"{len(words):,} {side}" for side, words in lists.items())
    return Lexicon.parsed(
        path, ((word, side, 1.0) for side, words in lists.items() for word in words), f"{origin} words"
    )
