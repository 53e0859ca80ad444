"""EmoInt (WASSA-2017): tweets with one of four emotions and its intensity from 0 to 1."""

from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

EMOTIONS = ("anger", "fear", "joy", "sadness")
TASKS = (
    Task(kind="single", targets=EMOTIONS),
    Task(kind="regression", targets=tuple(f"intensity_{e}" for e in EMOTIONS), ranges=((0, 1),) * 4, per_class=True),
)
SPLITS = {"train": "train", "dev": "dev.gold", "test": "test.gold"}
LINE = rf"(\d+)\t(.*)\t({'|'.join(EMOTIONS)})\t(0(?:\.\d*)?|1(?:\.0*)?)\s*"


class Options(Settings):
    intensity: bool = True
    """Without it the emotion is the only task."""


def read(path: Path, options: Options) -> Rows:
    if path.is_file():
        raise EmolibError(f"{path}: EmoInt is twelve files. Let `path` name their folder.")
    records = [
        (*cells, split)
        for split, ending in SPLITS.items()
        for emotion in EMOTIONS
        for cells in matches(
            find(path, f"{emotion}-ratings-0to1.{ending}.txt")[0], LINE, "id, text, emotion and an intensity up to 1"
        )
    ]
    frame = pd.DataFrame(records, columns=["id", "text", "emotion", "intensity", "split"], dtype="str")
    frame["text"] = frame["text"].str.replace("\\n", " ")  # how the files write a line break
    own = frame["emotion"].to_numpy(object)[:, None] == np.array(EMOTIONS, object)
    if not options.intensity:
        return Rows(frame[["id", "text", "split"]], own.astype(float), TASKS[:1])
    intensities = np.where(own, frame[["intensity"]].to_numpy(float), np.nan)
    return Rows(frame[["id", "text", "split"]], np.hstack([own, intensities]), TASKS)
