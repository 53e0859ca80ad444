"""`term<TAB>signed score`, as AFINN has its words and its emoticons."""

from pathlib import Path

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.polarity import NUMBER, by_sign
from emolib.lexicons.table import Lexicon


def read(path: Path, options: Settings) -> Lexicon:
    scores = matches(find(path, "AFINN-en-*.txt")[0], rf"([^\t]+)\t({NUMBER})\s*", "term<TAB>score")
    return Lexicon.parsed(path, by_sign(scores), f"{len(scores):,} terms")
