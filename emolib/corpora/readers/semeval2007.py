"""SemEval-2007: headlines scored from 0 to 100 for six emotions, read as distributions."""

from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

LABELS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")


def read(path: Path, options: Settings) -> Rows:
    records = []
    targets = []
    for part, split in (("trial", "train"), ("test", "test")):
        gold_file = find(path, f"*_{part}.emotions.gold")[0]
        gold = {
            key: scores
            for key, *scores in matches(gold_file, r"(\d+)" + r"\s+(\d+)" * 6 + r"\s*", "an id and six scores")
        }
        # The files look like XML, but hold bare ampersands.
        instance = r'\s*<instance id="(\d+)">(.*)</instance>\s*'
        wrapper = r"\s*</?corpus.*"
        for key, text in matches(find(path, f"*_{part}.xml")[0], instance, "an <instance>", skip=wrapper):
            if key not in gold:
                raise EmolibError(f"{gold_file}: headline {key} has no scores.")
            records.append((key, text, split))
            targets.append(gold[key])
    frame = pd.DataFrame(records, columns=["id", "text", "split"])
    return Rows(frame, np.array(targets, float).reshape(-1, 6), (Task(kind="distribution", targets=LABELS),))
