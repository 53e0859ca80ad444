import sys

import numpy as np
import pytest

from emolib import cli
from emolib.corpus import Columns, Task
from emolib.prediction.model import Model
from emolib.text.tokenizer import Tokenizer
from emolib.training.card import ModelCard
from emolib.training.decision import Decision
from emolib.training.scorer import Scorer


class Lookup(Scorer):
    """The text `row 7` gets the seventh row of a table of scores."""

    def __init__(self, values):
        self.values = np.asarray(values)

    def score(self, texts):
        return self.values[[int(text.split()[1]) for text in texts.rows["text"]]]


@pytest.fixture
def model_of():
    def make(values, name="model", columns=None, **targets):
        """`make(values, single="joy fear", regression="valence")` has those tasks."""
        tasks = [
            Task(kind=kind, targets=names.split(), ranges=[(0, 5)] * len(names.split()) if kind == "regression" else ())
            for kind, names in targets.items()
        ]
        names = {"experiment": name, "method": "linear", "variant": "linear", "language": "en"}
        card = ModelCard(**names, tasks=tasks, tokenizer=Tokenizer(), decision=Decision(), columns=columns or Columns())
        return Model(card, Lookup(values))

    return make


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `emolib` in this process, and return its exit code and what it printed."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["emolib", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        printed = capsys.readouterr()
        return ended.value.code, printed.out, printed.err

    return run
