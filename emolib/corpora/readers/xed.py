"""XED: lines of English film subtitles, with any of Plutchik's eight emotions or neutral."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

LABELS = ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust", "neutral")
"""The files number them from 1."""
_SPACED = re.compile(r" (?=[,.!?:;])")
"""Only the emotional lines have a space before punctuation, which would give their label away."""


def read(path: Path, options: Settings) -> Rows:
    if path.is_file():
        raise EmolibError(f"{path}: XED is two files. Let `path` name their folder.")
    emotional = matches(find(path, "en-annotated.tsv")[0], r"(.*)\t([1-8](?:, ?[1-8])*)\s*", "<text><TAB><1 to 8>")
    neutral = matches(find(path, "neu_en.txt")[0], r"(9)\t(.*)", "9<TAB><text>")
    records = emotional + [(text, code) for code, text in neutral]
    targets = [[str(number) in codes for number in range(1, len(LABELS) + 1)] for _, codes in records]
    frame = pd.DataFrame({"text": [_SPACED.sub("", text) for text, _ in records]})
    task = Task(kind="multi", targets=LABELS, neutral="neutral")
    return Rows(frame, np.array(targets, float).reshape(-1, len(LABELS)), (task,))
