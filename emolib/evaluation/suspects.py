"""The rows whose labels are most likely wrong: those that a model which never saw them disputes most."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import rel_entr
from scipy.stats import rankdata

from emolib.corpora.corrections import Correction, rows_of
from emolib.corpora.wording import spell
from emolib.corpus import Corpus, Fold, Tasks
from emolib.tables.writers import SHEET_CELL, Heading, write_table
from emolib.text.dealing import FitPredict, deal, groups, leave_each_out, uniform
from emolib.text.tokens import Tokens
from emolib.training.decision import Decision

FOLDS = 5
MOST_TRAINING_ROWS = 20_000
LISTED_SHARE = 0.1
LISTED_AT_LEAST = 50
LISTED_AT_MOST = 5000
LABEL_SHARE = 1 / 3
"""No more of a label's rows are listed. A model that disputes more has failed to learn the label."""
SURE_OF_TARGET = 2.0
SURE_OF_MODEL = 3.0
"""Scores must agree with the labels by so many standard errors: one target's, and all targets' together."""


def out_of_fold(fit_predict: FitPredict, corpus: Corpus, tokens: Tokens) -> np.ndarray:
    """Return (rows, targets) scores. Duplicates and documents stay in one fold, so no row vouches for itself."""
    draws = uniform(groups(corpus.rows), "suspects")
    values = np.zeros(corpus.targets.shape, np.float32)
    for number, (rest, left_out) in enumerate(leave_each_out(np.arange(len(corpus)), deal(draws, FOLDS))):
        if len(rest):
            train = np.sort(rest[np.argsort(draws[rest], kind="stable")[:MOST_TRAINING_ROWS]])
            values[left_out] = fit_predict(corpus, tokens, Fold(number, train, left_out, left_out))
    return values


def learned(gold: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Mark the targets whose out-of-fold scores are better than chance. A model that is at chance has none.

    By chance, Spearman's correlation over n rows has a standard error of 1 / sqrt(n - 1).
    """
    agreement = np.zeros(gold.shape[1])
    for column, (labels, scores) in enumerate(zip(gold.T, values.T, strict=True)):
        known = ~np.isnan(labels)
        if known.any() and np.ptp(labels[known]) and np.ptp(scores[known]):
            correlation = np.corrcoef(rankdata(labels[known]), rankdata(scores[known]))[0, 1]
            agreement[column] = correlation * np.sqrt(known.sum() - 1)
    return (agreement >= SURE_OF_TARGET) & (agreement.sum() / np.sqrt(len(agreement)) >= SURE_OF_MODEL)


def doubt(tasks: Tasks, gold: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return the sum of binary KL divergences for labels, and the largest error as a share of its range for scores."""
    task = tasks.labels or tasks[0]
    gold = gold[:, tasks.columns(task)]
    values = values[:, tasks.columns(task)].astype(float)
    if task.kind == "regression":
        return np.nan_to_num(np.abs(gold - values) / np.ptp(task.ranges, axis=1)).max(1)
    if task.kind == "multi":
        gold = np.sign(gold)
    values = values.clip(1e-7, 1 - 1e-7)
    return np.nansum(rel_entr(gold, values) + rel_entr(1 - gold, 1 - values), axis=1)


def _given_and_suggested(corpus: Corpus, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tasks = corpus.tasks
    given, suggested = (Decision()(tasks, each).chosen for each in (corpus.targets, values))
    if tasks.labels and tasks.labels.kind == "multi":
        span = tasks.columns(tasks.labels)
        given[:, span] = corpus.targets[:, span] > 0
        # A model is seldom sure of a rare label, so a row that has a label is offered the likeliest at least.
        suggested[:, span] |= (values[:, span] == values[:, span].max(1, keepdims=True)) & given.any(1, keepdims=True)
    return given, suggested


def suspects(corpus: Corpus, values: np.ndarray) -> pd.DataFrame:
    """Return the disputed rows, the most doubtful first, with an empty column for the user's corrections.

    The model has no say in a target that it has not learned, nor in a row that has only such labels.
    """
    tasks = corpus.tasks
    gold = corpus.targets
    task = tasks.labels or tasks[0]
    span = tasks.columns(task)
    unlearned = np.zeros(gold.shape[1], bool)
    unlearned[span] = ~learned(gold[:, span], values[:, span])
    given, suggested = _given_and_suggested(corpus, values)
    believed = values
    if task.kind == "multi":
        believed = np.where(unlearned, given, values)
        suggested = np.where(unlearned | np.isnan(gold), given, suggested)
    elif task.kind == "regression":
        believed = np.where(unlearned, gold, values)
    doubts = doubt(tasks, gold, believed)
    disputed = doubts > 0
    if tasks.labels:
        disputed = (given != suggested).any(1) & ((given & ~unlearned).any(1) | ~given.any(1))
    rows = np.flatnonzero(disputed)
    rows = rows[np.argsort(-doubts[rows], kind="stable")]
    too_many = given[rows] & (given[rows].cumsum(0) > LABEL_SHARE * given.sum(0))
    rows = rows[~too_many.any(1)][: int(np.clip(LISTED_SHARE * len(corpus), LISTED_AT_LEAST, LISTED_AT_MOST))]
    listed = corpus.rows.iloc[rows]
    return pd.DataFrame(
        {
            "id": listed["id"],
            "text": listed["text"].str.slice(0, SHEET_CELL),
            "label": spell(tasks, gold[rows], given[rows]),
            "suggestion": spell(tasks, values[rows], suggested[rows]),
            "doubt": doubts[rows].round(3),
            "split": listed["split"],
            "correction": "",
        }
    )


def with_corrections(table: pd.DataFrame, corpus: Corpus, corrections: list[Correction]) -> pd.DataFrame:
    """End the list with the corrections so far, so that a copy of it can replace their table and lose none."""
    if not corrections:
        return table
    lines = {}
    settled = set()
    rows = rows_of(corrections, corpus.rows, corpus.meta.label_hashtags)
    for correction, row in zip(corrections, rows, strict=True):
        line = {"id": correction.id, "text": correction.text[:SHEET_CELL], "correction": correction.wanted}
        if row is not None:
            found = corpus.rows.iloc[row]
            line |= {"id": found["id"], "text": line["text"] or found["text"][:SHEET_CELL], "split": found["split"]}
            settled.add(found["id"])
        lines[(correction.id, correction.text) if row is None else row] = line
    earlier = pd.DataFrame([dict.fromkeys(table.columns) | line for line in lines.values()], dtype=object)
    return pd.concat([table[~table["id"].isin(settled)].astype(object), earlier], ignore_index=True)


def write(table: pd.DataFrame, path: Path) -> None:
    heading = Heading(list(table.columns), widths=(18, 90, 20, 20, 8, 8, 20), read_only=True)
    write_table(path, heading, [[column.tolist() for _, column in table.items()]])
