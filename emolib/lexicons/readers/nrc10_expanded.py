"""NRC-10 Expanded: a word and its association with EmoLex's ten categories, separated by tabs despite `.csv`."""

from pathlib import Path

import pandas as pd

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.polarity import NUMBER
from emolib.lexicons.table import Lexicon

CATEGORIES = ("anger", "anticipation", "disgust", "fear", "joy", "negative", "positive", "sadness", "surprise", "trust")


def read(path: Path, options: Settings) -> Lexicon:
    line = r"([^\t]+)" + rf"\t({NUMBER})" * len(CATEGORIES) + r"\s*"
    header = "\t".join(["word", *CATEGORIES])
    rows = matches(find(path, "*.csv", "*.csv.gz")[0], line, "a word and ten numbers", skip=header)
    entries = pd.DataFrame(rows, columns=["term", *CATEGORIES], dtype=object).melt("term", var_name="category")
    return Lexicon.parsed(path, entries, f"{len(rows):,} words")
