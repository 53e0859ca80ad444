"""CBET: tweets labelled by hashtag with one of nine emotions; the balanced subset, or the full CBET.csv."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, matches, read_text
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

LABELS = ("anger", "fear", "joy", "love", "sadness", "surprise", "thankfulness", "disgust", "guilt")


def read(path: Path, options: Settings) -> Rows:
    file = find(path, "CBET*.txt", "CBET*.csv")[0]
    if file.suffix == ".csv":
        return _read_full(file)
    found = matches(file, r"(.*)\t\t([0-8])\s*", "<text><TAB><TAB><0 to 8>")
    return Rows.single(pd.DataFrame({"text": [text for text, _ in found]}), [LABELS[int(i)] for _, i in found])


def _read_full(file: Path) -> Rows:
    reader = csv.DictReader(io.StringIO(read_text(file), newline=""))
    labels = sorted(LABELS)
    if missing := {"text", *labels} - set(reader.fieldnames or ()):
        raise EmolibError(f"{file}: no column is named {', '.join(sorted(missing))}. Is this CBET.csv?")
    records = []
    for record in reader:
        if any(record[label] not in ("0", "1") for label in labels):
            raise EmolibError(f"{file}, line {reader.line_num}: expected 0 or 1 under each emotion.")
        records.append(record)
    frame = pd.DataFrame({"id": [r.get("id", "") for r in records], "text": [r["text"] or "" for r in records]})
    targets = np.array([[float(record[label]) for label in labels] for record in records]).reshape(-1, len(labels))
    rows = Rows(frame, targets, (Task(kind="single", targets=tuple(labels)),))
    return rows.drop(targets.sum(1) > 1, "several labels")
