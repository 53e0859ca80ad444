"""Small versioned corpora, built through the real DVC, for the tests of diffs and flows."""

import csv
from pathlib import Path

import numpy as np

from emolib.workspace import git
from emolib.workspace.dvc.pipeline import Pipeline

LABELS = ("anger", "fear", "joy")
CUES = {
    "anger": ["furious", "shouted", "unfair", "slammed"],
    "fear": ["dark", "trembling", "afraid", "footsteps"],
    "joy": ["delighted", "laughing", "sunny", "gift"],
}
FILLER = ["yesterday", "neighbour", "kitchen", "train", "letter", "morning", "cousin", "garden", "office", "evening"]
FILE = Path("inputs/diary/ISEAR.csv")
EXPERIMENT = "linear-diary"
SLOTS = {"lexicon": "none", "features": "none", "targets": "none"}


def diary(size=300, seed=0):
    """(label, text) rows that a model learns well. They have no ids, and some texts repeat with other labels."""
    rng = np.random.default_rng(seed)
    labels = rng.choice(LABELS, size - 6).tolist()
    rows = [(label, " ".join([*rng.choice(FILLER, 5), *rng.choice(CUES[label], 2)])) for label in labels]
    return rows + [(label, "no answer") for label in LABELS * 2]


def mislabelled(rows):
    """Three rows in four get a random label."""
    rng = np.random.default_rng(1)
    return [(str(rng.choice(LABELS)) if i % 4 else label, text) for i, (label, text) in enumerate(rows)]


def write(rows):
    FILE.parent.mkdir(parents=True, exist_ok=True)
    with FILE.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def set_up(workspace, **split):
    """List the diary, tracked as `dvc add` would, with one linear experiment."""
    from dvc.repo import Repo

    write(diary())
    with Repo() as repo:
        repo.add(str(FILE.parent))
    workspace.set(
        corpora={"diary": {"reader": "isear", "path": FILE.parent.as_posix(), "split": split}},
        experiments={EXPERIMENT: {"method": "linear", "corpus": "diary", **SLOTS, "c": [2.0]}},
    )


def reproduce(workspace, *verbs):
    """`dvc repro` up to those verbs, but with the stages' work done in this process, which is far quicker."""
    pipeline = Pipeline()
    for name in pipeline.plan([name for name in pipeline.names if name.partition("@")[0] in (verbs or ["evaluate"])]):
        pipeline.reproduce(name, lambda _, name=name: workspace.build(name))


def commit(workspace, rows=None):
    """Build a version, from these rows if given, and return its commit."""
    if rows is not None:
        write(rows)
    reproduce(workspace)
    git.commit("A version", ".")
    return git.head()
