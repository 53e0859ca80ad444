"""`emotion<TAB>term<TAB>score`, as the NRC Hashtag Emotion lexicon has it, after any preamble."""

from pathlib import Path

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.polarity import NUMBER
from emolib.lexicons.table import Lexicon


def read(path: Path, options: Settings) -> Lexicon:
    file = find(path, "*Hashtag-Emotion-Lexicon*.txt", "*Hashtag-Emotion-Lexicon*.txt.gz")[0]
    rows = matches(file, rf"(\w+)\t([^\t]+)\t({NUMBER})\s*", "emotion<TAB>term<TAB>score", skip=r"[^\t]*")
    entries = ((term, emotion, float(score)) for emotion, term, score in rows)
    return Lexicon.parsed(path, entries, f"{len(rows):,} rows")
