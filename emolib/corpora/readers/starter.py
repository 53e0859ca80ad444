"""The starter: model-written, model-labelled sentences, readable as each kind of target."""

import csv
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")
SCORES = Task(kind="regression", targets=("valence", "arousal"), ranges=((1, 5), (1, 5)))
NOTICE = "The starter's few hundred sentences are model-written and model-labelled. They show the machinery only."


class Options(Settings):
    kind: Literal["single", "multi", "distribution", "regression", "mixed"] = "single"
    """`mixed` is the top emotion together with valence and arousal."""


def read(path: Path, options: Options) -> Rows:
    table = pd.read_csv(find(path, "sentences.tsv")[0], sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
    grades = table[list(EMOTIONS)].to_numpy(float) / 3
    scores = table[list(SCORES.targets)].to_numpy(float)
    top = (grades == grades.max(1, keepdims=True)) & (grades > 0)
    single = Task(kind="single", targets=EMOTIONS)
    views: dict[str, tuple[list[np.ndarray], tuple[Task, ...]]] = {
        "single": ([top], (single,)),
        "multi": ([grades, ~top.any(1)], (Task(kind="multi", targets=(*EMOTIONS, "neutral"), neutral="neutral"),)),
        "distribution": ([grades], (Task(kind="distribution", targets=EMOTIONS),)),
        "regression": ([scores], (SCORES,)),
        "mixed": ([top, scores], (single, SCORES)),
    }
    columns, tasks = views[options.kind]
    return Rows(table[["text", "document"]], np.column_stack(columns).astype(float), tasks, notice=NOTICE)
