"""MPQA's subjectivity clues: `key=value` pairs, of which the word and its prior polarity are read."""

from pathlib import Path

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.table import Lexicon

POLARITIES = {
    "positive": ("positive",),
    "negative": ("negative",),
    "weakneg": ("negative",),
    "both": ("positive", "negative"),
    "neutral": (),
}


def read(path: Path, options: Settings) -> Lexicon:
    line = rf".*\bword1=(\S+) .*\bpriorpolarity=({'|'.join(POLARITIES)})\b.*"
    clues = matches(find(path, "*.tff")[0], line, "word1=<word> and priorpolarity=<polarity>")
    entries = ((word, category, 1.0) for word, polarity in clues for category in POLARITIES[polarity])
    return Lexicon.parsed(path, entries, f"{len(clues):,} clues")
