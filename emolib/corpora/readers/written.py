"""Model-written, model-labelled sentences: rows to train on, and a behavioural suite that was written apart."""

import csv
from pathlib import Path
from typing import Literal

import pandas as pd

from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

LABELS = ("anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral")
NOTICE = "Some rows are model-written and model-labelled."


class Options(Settings):
    file: Literal["training", "contrasts", "behaviour"] = "training"
    """In `behaviour`, a row's labels are the answers that count as right, and each kind of row is a part."""
    emoji_alone: bool = True
    """Whether to read the rows that have no letter."""


def read(path: Path, options: Options) -> Rows:
    file = find(path, f"{options.file}.tsv")[0]
    table = pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
    table = table.rename(columns={"accepted": "labels", "kind": "part"})
    targets = table.pop("labels").str.get_dummies(",").reindex(columns=LABELS, fill_value=0).to_numpy(float)
    rows = Rows(table, targets, (Task(kind="multi", targets=LABELS),), notice=NOTICE)
    if options.emoji_alone:
        return rows
    return rows.drop(table["text"].map(lambda text: not any(map(str.isalpha, text))), "emoji alone")
