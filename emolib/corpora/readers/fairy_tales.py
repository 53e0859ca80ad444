"""Fairy Tales: sentences by Grimm, Andersen and Potter on whose emotion all annotations agree."""

from pathlib import Path

import pandas as pd

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows

LABELS = {"2": "anger", "3": "fear", "4": "joy", "6": "sadness", "7": "surprise"}  # 2 is "angry-disgusted"


def read(path: Path, options: Settings) -> Rows:
    # The sentences are scattered picks, so a story is no document, and sentence numbers restart in each.
    found = [
        groups
        for file in find(path, "*agree.txt")
        for groups in matches(
            file, r"\d+@([23467])@(.*)", "<number>@<2, 3, 4, 6 or 7>@<sentence>", skip=r".*\.agree\s*"
        )
    ]
    return Rows.single(pd.DataFrame({"text": [text for _, text in found]}), [LABELS[code] for code, _ in found])
