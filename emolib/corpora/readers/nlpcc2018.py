"""NLPCC 2018: Chinese posts with some English, each marked T or F for five emotions."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, read_text
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

EMOTIONS = ("happiness", "sadness", "anger", "fear", "surprise")
# The files look like XML, but hold bare ampersands and angle brackets.
_POST = re.compile(
    r'<Tweet id="(\d+)">\s*'
    + "".join(rf"<{emotion.title()}>\s*([TF])\s*</{emotion.title()}>\s*" for emotion in EMOTIONS)
    + r"<Content>(.*)</Content>\s*</Tweet>\s*",
    re.DOTALL,
)
# The posts come split into words. People write spaces only between Latin words, and a model must meet their text.
_ADDED_SPACE = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


class Options(Settings):
    unlabelled: bool = False
    """Keep the posts that have no emotion, which the MEDA paper leaves out."""


def read(path: Path, options: Options) -> Rows:
    """Without a test file, dev.txt is the test set, and validation rows are drawn from train.txt."""
    if path.is_file():
        raise EmolibError(f"{path}: `path` should name the folder that holds train.txt and dev.txt.")
    train = find(path, "train*.txt")[0]
    dev = find(path, "dev*.txt")[0]
    test = min(path.rglob("test*.txt"), default=None)
    files = {"train": train, "test": test, "dev": dev} if test else {"train": train, "test": dev}
    records = []
    targets = []
    for split, file in files.items():
        for number, *marks, text in _posts(file):
            records.append((f"{file.stem}-{number}", _ADDED_SPACE.sub("", " ".join(text.split())), split))
            targets.append([mark == "T" for mark in marks])
    frame = pd.DataFrame(records, columns=["id", "text", "split"])
    task = Task(kind="multi", targets=EMOTIONS)
    rows = Rows(frame, np.array(targets, float).reshape(-1, len(EMOTIONS)), (task,), language="zh")
    return rows if options.unlabelled else rows.drop(~rows.targets.any(1), "no emotion")


def _posts(file: Path) -> list[tuple[str, ...]]:
    posts = []
    line = 1
    for block in re.split(r"(?m)^(?=<Tweet )", read_text(file)):
        if match := _POST.fullmatch(block):
            posts.append(match.groups())
        elif block.strip():
            raise EmolibError(f"{file}, line {line}: expected a <Tweet> with five T or F marks and its <Content>.")
        line += block.count("\n")
    return posts
