"""Thirty labelled texts, and reading them back from a file as `emolib add` would."""

import numpy as np

from emolib.corpora import ingest
from emolib.corpora.inspection import labelled_rows
from emolib.corpora.readers import table

NAMES = ["anger", "fear", "joy"]
TEXTS = [f"On day {i}, the bus was {('rude', 'dark', 'early')[i % 3]}" for i in range(30)]
LABELS = [NAMES[i % 3] for i in range(30)]
ROWS = list(zip(range(30), TEXTS, LABELS, strict=True))
TRUTH = {text: [label] for _, text, label in ROWS}
WITH_LISTS = {text: sorted({label, "joy"}) if i % 2 else [label] for i, text, label in ROWS}


def spelled(rows):
    names = np.array(rows.tasks[0].targets)
    return {text: list(names[row > 0]) for text, row in zip(rows.frame["text"], rows.targets, strict=True)}


def read(path, tool, **given):
    """Return each text's labels and the dropped rows, which the options that `add` stores must give again."""
    rows, options = labelled_rows(path, {"language": "en"} | given)
    assert options.export == tool
    stored = table.Options(**options.model_dump(mode="json", exclude_defaults=True))
    again = ingest.usable(table.read(path, stored))
    assert (spelled(again), again.dropped) == (spelled(rows), rows.dropped)
    return spelled(rows), rows.dropped
