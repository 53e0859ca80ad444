"""`word<TAB>category<TAB>0 or 1`, as NRC's EmoLex has it, after any preamble."""

from pathlib import Path

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.table import Lexicon


def read(path: Path, options: Settings) -> Lexicon:
    file = find(path, "*[Ww]ordlevel*.txt")[0]
    found = matches(file, r"([^\t]+)\t([^\t]+)\t([01])\s*", "word<TAB>category<TAB>0 or 1", skip=r"[^\t]*")
    entries = ((word, category, 1.0) for word, category, flag in found if flag == "1")
    return Lexicon.parsed(path, entries, f"{len({word for word, _, _ in found}):,} words")
