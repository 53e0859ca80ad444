"""Scoring a finished model on corpora that it was not trained on, and on the parts of those that it was."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import is_neutral, parts_of
from emolib.evaluation import bootstrap
from emolib.evaluation.summary import rounded
from emolib.metrics import Scores, Tally, calibration, labels
from emolib.metrics.tally import means

Split = Literal["dev", "test"]
Score = Callable[[list[str]], Scores]
"""It scores clean texts, with a column for each of the model's targets."""

MEAN = "mean"


class Figure(Settings):
    """A figure has its 95% bootstrap interval, and the number of rows behind it."""

    value: float | None
    low: float | None
    high: float | None
    rows: int
    calibration_error: float | None = None


def in_guide_half(texts: Sequence[str]) -> np.ndarray:
    """Halve clean texts by hash. The guide half may guide choices, and the other half is the test."""
    return np.array([hashlib.sha256(text.encode()).digest()[0] % 2 == 0 for text in texts], bool)


def transfer_rows(rows: Rows, targets: Sequence[str], split: Split) -> tuple[list[str], np.ndarray, list[str]]:
    """Return one half's texts whose label is one of the emotions in `targets`, their gold, and those emotions."""
    own = rows.tasks[0].targets
    shared = [label for label in own if label in targets and not is_neutral(label)]
    if rows.tasks[0].kind != "single" or len(shared) < 2:
        raise EmolibError(f"transfer needs a corpus with one label a row, and two or more of {', '.join(targets)}.")
    gold = rows.targets[:, [own.index(label) for label in shared]] > 0
    wanted = gold.any(1) & (in_guide_half(rows.frame["text"].tolist()) == (split == "dev"))
    return rows.frame["text"][wanted].tolist(), gold[wanted], shared


def transfer(score: Score, targets: Sequence[str], corpora: dict[str, Rows], split: Split) -> dict[str, Figure]:
    """Return each corpus's macro F1 and their mean. The answer is the top score among the corpus's emotions."""
    tallies = {}
    errors = {}
    for name, rows in corpora.items():
        texts, gold, shared = transfer_rows(rows, targets, split)
        values = score(texts).values[:, [targets.index(label) for label in shared]]
        tallies[name] = labels.single(gold, np.eye(len(shared), dtype=bool)[values.argmax(1)])
        errors[name] = calibration.of_top(gold, values / values.sum(1, keepdims=True))
    return _figures(tallies, "macro_f1", list(tallies), errors)


def by_part(score: Score, rows: Rows, split: Split, averaged: Sequence[str] = ()) -> dict[str, Figure]:
    """Return each part's macro F1 on a multi-label corpus's own split, and the mean of the `averaged` ones.

    A part's figure leaves out the labels that it lacks, and a neutral one that only stands for having no other.
    """
    task = rows.tasks[0]
    parts = parts_of(rows.frame)
    tallies = {}
    errors = {}
    for name in sorted(parts[rows.frame["split"] == split].unique()):
        own = (parts == name) & (rows.frame["split"] == split)
        gold = rows.targets[own]
        counted = ~np.isnan(gold).any(0) & (np.array(task.targets) != task.neutral)
        scores = score(rows.frame["text"][own].tolist())
        tallies[name] = labels.multi(gold[:, counted] > 0, scores.chosen[:, counted])
        errors[name] = calibration.of_all(gold[:, counted] > 0, scores.values[:, counted])
    return _figures(tallies, "macro_f1", averaged, errors)


def behaviour(score: Score, targets: Sequence[str], rows: Rows) -> dict[str, Figure]:
    """Return the share of rows whose top label is an accepted one, for each kind of row and for `all`."""
    accepted = rows.targets[:, [rows.tasks[0].targets.index(label) for label in targets]] > 0
    right = accepted[np.arange(len(accepted)), score(rows.frame["text"].tolist()).values.argmax(1)]
    kinds = parts_of(rows.frame).to_numpy()
    tallies = {kind: means(right=right[kinds == kind]) for kind in sorted(set(kinds))}
    return _figures(tallies | {"all": means(right=right)}, "right", (), {})


def _figures(
    tallies: dict[str, Tally], metric: str, averaged: Sequence[str], errors: dict[str, Tally]
) -> dict[str, Figure]:
    values = {name: float(tally.metrics()[metric]) for name, tally in tallies.items()}
    draws = {name: bootstrap.resample([tallies[name]], seed=seed)[0][metric] for seed, name in enumerate(tallies)}
    rows = {name: len(tally.rows) for name, tally in tallies.items()}
    if averaged:
        values[MEAN] = float(np.mean([values[name] for name in averaged]))
        draws[MEAN] = np.mean([draws[name] for name in averaged], axis=0)
        rows[MEAN] = sum(rows[name] for name in averaged)
    figures = {}
    for name, value in values.items():
        low, high = map(rounded, bootstrap.interval(draws[name]))
        error = rounded(float(errors[name].metrics()["calibration_error"])) if name in errors else None
        figures[name] = Figure(value=rounded(value), low=low, high=high, rows=rows[name], calibration_error=error)
    return figures
