"""SemEval-2018 Task 1, E-c: English tweets with any of eleven emotions, or none."""

from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

EMOTIONS = (
    *("anger", "anticipation", "disgust", "fear", "joy", "love"),
    *("optimism", "pessimism", "sadness", "surprise", "trust"),
)
SPLITS = {"train": "train", "dev": "dev", "test": "test-gold"}
HEADER = "\t".join(["ID", "Tweet", *EMOTIONS]) + r"\s*"
LINE = r"(\S+)\t(.*)" + r"\t([01])" * len(EMOTIONS) + r"\s*"


def read(path: Path, options: Settings) -> Rows:
    if path.is_file():
        raise EmolibError(f"{path}: E-c is three files. Let `path` name their folder.")
    records = [
        (split, *cells)
        for split, ending in SPLITS.items()
        for cells in matches(find(path, f"2018-E-c-En-{ending}.txt")[0], LINE, "id, text and eleven 0s or 1s", HEADER)
    ]
    frame = pd.DataFrame([record[:3] for record in records], columns=["split", "id", "text"], dtype="str")
    frame["text"] = frame["text"].str.replace("\\n", " ")  # how the files write a line break
    targets = np.array([record[3:] for record in records], float).reshape(-1, len(EMOTIONS))
    return Rows(frame, targets, (Task(kind="multi", targets=EMOTIONS),))
