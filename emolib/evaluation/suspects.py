"""The rows whose labels are most likely wrong: those that a model which never saw them disputes most."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.corpora.splits import groups, uniform
from emolib.corpus import Corpus, Fold, Tasks
from emolib.prediction.wording import spell
from emolib.prediction.writers import SHEET_CELL, Heading, write_table
from emolib.text.tokens import Tokens
from emolib.training.decision import Decision

FOLDS = 5
MOST_TRAINING_ROWS = 20_000
LISTED_SHARE, LISTED_AT_LEAST, LISTED_AT_MOST = 0.1, 50, 5000

Judge = Callable[[Corpus, Tokens, Fold], np.ndarray]
"""Learns from a fold's training rows, and returns scores for its test rows."""


def out_of_fold(judge: Judge, corpus: Corpus, tokens: Tokens) -> np.ndarray:
    """(rows, targets). Duplicates and documents stay in one fold, so no row vouches for itself."""
    draws = uniform(groups(corpus.rows), "suspects")
    part = np.unique(draws, return_inverse=True)[1] % FOLDS
    values = np.zeros(corpus.targets.shape, np.float32)
    for number in np.unique(part).tolist():
        left_out, rest = np.flatnonzero(part == number), np.flatnonzero(part != number)
        if len(rest):
            train = np.sort(rest[np.argsort(draws[rest], kind="stable")[:MOST_TRAINING_ROWS]])
            values[left_out] = judge(corpus, tokens, Fold(number, train, left_out, left_out))
    return values


def doubt(tasks: Tasks, gold: np.ndarray, values: np.ndarray) -> np.ndarray:
    """From 0 to 1, and above 0 only where the model disagrees.

    One label: how far the likeliest label leads the given one. Several: how sure the model is of its surest
    disagreement. Scores: the largest error, as a share of the range.
    """
    task = tasks.labels or tasks[0]
    gold, values = gold[:, tasks.columns(task)], values[:, tasks.columns(task)]
    if task.kind == "regression":
        return np.nan_to_num(np.abs(gold - values) / np.ptp(task.ranges, axis=1)).max(1)
    if task.kind == "multi":
        wrong = np.abs((gold > 0) - values)
        # A model is seldom sure of a rare label, so a missing one counts only where it would choose another.
        return np.maximum(0, np.where(gold > 0, values.max(1, keepdims=True) - values, 2 * wrong - 1).max(1))
    return values.max(1) - np.where(gold == gold.max(1, keepdims=True), values, 0).max(1)


def suspects(corpus: Corpus, values: np.ndarray) -> pd.DataFrame:
    """The most doubtful first, with an empty column for the user's corrections."""
    tasks, gold = corpus.tasks, corpus.targets
    doubts = doubt(tasks, gold, values)
    most = int(np.clip(LISTED_SHARE * len(corpus), LISTED_AT_LEAST, LISTED_AT_MOST))
    rows = np.argsort(-doubts, kind="stable")[: min(most, int((doubts > 0).sum()))]
    given, suggested = (Decision()(tasks, each[rows]).chosen for each in (gold, values))
    if (task := tasks.labels) and task.kind == "multi":
        span = tasks.columns(task)
        given[:, span] = gold[rows, span] > 0
        suggested[:, span] |= values[rows, span] == values[rows, span].max(1, keepdims=True)
    listed = corpus.rows.iloc[rows]
    return pd.DataFrame(
        {
            "id": listed["id"],
            "text": listed["text"].str.slice(0, SHEET_CELL),
            "label": spell(tasks, gold[rows], given),
            "suggestion": spell(tasks, values[rows], suggested),
            "doubt": doubts[rows].astype(float).round(3),
            "split": listed["split"],
            "correction": "",
        }
    )


def write(table: pd.DataFrame, path: Path) -> None:
    heading = Heading(list(table.columns), widths=(18, 90, 20, 20, 8, 8, 20), read_only=True)
    write_table(path, heading, [[column.tolist() for _, column in table.items()]])
