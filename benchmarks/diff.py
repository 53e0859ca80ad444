"""`emolib diff` on 100,000 test rows, against the bootstrap as a loop over scikit-learn's metric."""

import contextlib
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from benchmarks import harness
from emolib.base.files import atomic_folder, write_json, write_text
from emolib.corpus import Corpus, Meta, Task
from emolib.metrics import Scores, measure
from emolib.training.predictions import Predictions
from emolib.workspace import git, paths
from emolib.workspace.dvc import commands
from emolib.workspace.history.diff import compare
from emolib.workspace.history.versions import Version
from emolib.workspace.template import create

ROWS = 100_000
RESAMPLES = 1000
LABELS = ("anger", "disgust", "fear", "guilt", "joy", "sadness", "shame")

PIPELINE = """stages:
  ingest: {foreach: [notes], do: {cmd: none, outs: [data/corpora/notes]}}
  train: {foreach: [model], do: {cmd: none, outs: [data/predictions/model]}}
  evaluate: {foreach: [model], do: {cmd: none, deps: [data/corpora/notes, data/predictions/model]}}
"""


def textbook_interval(gold: np.ndarray, old: np.ndarray, new: np.ndarray, resamples: int) -> np.ndarray:
    """The paired 95% interval of the change in macro F1."""
    rng = np.random.default_rng(0)
    changes = []
    for _ in range(resamples):
        rows = rng.integers(len(gold), size=len(gold))
        truth = gold[rows]
        changes.append(f1_score(truth, new[rows], average="macro") - f1_score(truth, old[rows], average="macro"))
    return np.quantile(changes, [0.025, 0.975])


def commit_version(gold: np.ndarray, guess: np.ndarray) -> None:
    """Put made-up labels and predictions where a build would."""
    ids = pd.Series(np.arange(ROWS)).astype("str")
    rows = pd.DataFrame({"id": ids, "text": "A made-up sentence of a usual length, number " + ids, "split": "test"})
    onehot = np.eye(len(LABELS))
    corpus = Corpus(rows.assign(fold=0), onehot[gold], Meta(tasks=(Task(kind="single", targets=LABELS),)))
    scores = Scores(onehot[guess].astype(np.float32), onehot[guess] > 0)
    with atomic_folder(paths.CORPORA / "notes") as first, atomic_folder(paths.PREDICTIONS / "model") as second:
        corpus.write(first)
        Predictions.of("linear", 0, 0, ids, LABELS, scores).write(second)
    write_json(paths.METRICS / "model.json", {"linear": measure(corpus.tasks, corpus.targets, scores)})
    write_json(paths.RECORDS / "model.json", {"corpus": "notes", "headline": "linear", "metric": "macro_f1"})
    commands.run("commit", "--force")
    git.commit("A version", ".")


def main() -> None:
    rng = np.random.default_rng(0)
    gold = rng.integers(len(LABELS), size=ROWS)
    old, new, corrected = (
        np.where(rng.random(ROWS) < kept, gold, rng.integers(len(LABELS), size=ROWS)) for kept in (0.6, 0.59, 0.99)
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        create.init(Path(folder))
        write_text(paths.PIPELINE, PIPELINE)
        write_text(paths.PARAMS, "corpora: {notes: {}}\nexperiments: {model: {}}\n")
        commit_version(gold, old)
        commit_version(corrected, new)
        command = [sys.executable, "-m", "emolib", "diff", "HEAD~", "HEAD"]
        rates = harness.race(
            {
                "emolib diff, the whole command": (partial(subprocess.check_output, command), RESAMPLES),
                "emolib diff, without starting Python": (
                    lambda: compare(Version.at("HEAD~"), Version.at("HEAD")),
                    RESAMPLES,
                ),
                "a loop over sklearn.metrics.f1_score": (partial(textbook_interval, corrected, old, new, 200), 200),
            }
        )
    method = (
        f"Ours reads two versions from DVC's cache, matches their rows, and draws {RESAMPLES:,} resamples of every "
        "metric. The loop starts from integer arrays in memory, scores macro F1 alone, and is timed over 200 resamples."
    )
    harness.record("diff", f"A paired bootstrap over {ROWS:,} test rows", "resamples a second", rates, method)


if __name__ == "__main__":
    main()
