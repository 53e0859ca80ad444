"""GoEmotions: Reddit comments with any of 27 emotions or neutral, which can be grouped into Ekman's six."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from emolib.base.files import read_json
from emolib.base.lines import find, lines, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task


class Options(Settings):
    taxonomy: Literal["original", "ekman"] = "original"
    """`ekman` is the authors' grouping into anger, disgust, fear, joy, sadness and surprise. Neutral stays."""


def read(path: Path, options: Options) -> Rows:
    emotions = [line.strip() for _, line in lines(find(path, "emotions.txt")[0])]
    groups = {emotion: [emotion] for emotion in emotions}
    if options.taxonomy == "ekman":
        groups = read_json(find(path, "ekman_mapping.json")[0]) | {"neutral": ["neutral"]}
    code = f"(?:{'|'.join(map(str, range(len(emotions))))})"
    pattern = rf"(.*)\t({code}(?:,{code})*)\t(\w+)\s*"
    shape = "<text><TAB><label numbers><TAB><id>"
    records = []
    targets = []
    for split in ("train", "dev", "test"):
        for text, codes, key in matches(find(path, f"{split}.tsv")[0], pattern, shape):
            given = {emotions[int(number)] for number in codes.split(",")}
            records.append((key, text[1:-1].replace('""', '"') if text.startswith('"') else text, split))
            targets.append([not given.isdisjoint(members) for members in groups.values()])
    frame = pd.DataFrame(records, columns=["id", "text", "split"])
    # Raters could choose neutral beside an emotion, so it is a label like any other.
    return Rows(frame, np.array(targets, float).reshape(-1, len(groups)), (Task(kind="multi", targets=tuple(groups)),))
