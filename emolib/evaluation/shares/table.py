"""The table of shares: all rows first, then each group in each period."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.evaluation.labelled.matching import Columns, check_enough, match, match_notes
from emolib.evaluation.shares import inference
from emolib.evaluation.shares.inference import ENOUGH, Cells
from emolib.evaluation.shares.randomness import looks_even, looks_random
from emolib.metrics.tally import ratio
from emolib.tables.table import listing

ALL = "(all)"
NONE = "(none)"
MOST_SHARES = 1_000_000


@dataclass(frozen=True)
class Sample:
    """The rows that a user has checked."""

    gold: Columns
    exclusive: bool
    """A row's labels sum to 1."""
    scores: Columns
    keys: pd.DataFrame
    """These are the rows' group and period, where those are asked for."""


def share_table(
    scores: Columns, chosen: Columns, keys: pd.DataFrame, sample: Sample | None
) -> tuple[pd.DataFrame, list[str]]:
    """Return a row for each cell and label, and what the reader must be told.

    `keys` has categorical columns, whose categories are in the order of the table.
    """
    cells, names, checked = _cells(keys, sample)
    if cells.count * len(scores.names) > MOST_SHARES:
        raise EmolibError(
            f"{cells.count:,} groups and periods give more than the limit of {MOST_SHARES:,} shares. "
            "Check --by, or choose a longer unit with --every."
        )
    levels = [(Cells(np.zeros(len(keys), int), 1), Cells(np.zeros(len(checked.codes), int), 1))]
    if len(keys.columns):
        levels.append((cells, checked))
        names = pd.concat([pd.DataFrame(ALL, [0], keys.columns), names], ignore_index=True)
    if sample is None:
        parts = [_columns(own, inference.counted(chosen.values, own)) for own, _ in levels]
        return _long(names, chosen.names, parts), []

    labels, notes = _labels(sample, scores.names)
    gold = sample.gold.take(list(labels))
    predictors = _predictors(scores, sample, labels)
    checked_predictors = _predictors(sample.scores, sample, labels)
    predicted = chosen.take(list(labels.values()))
    parts = []
    for own, own_checked in levels:
        found = inference.corrected(predictors, own, checked_predictors, gold, own_checked, sample.exclusive)
        parts.append(_columns(own, found) | {"checked": own_checked.sizes, "model_share": own.means(predicted)})
    if not looks_random(predictors, checked_predictors):
        notes.append(
            "The checked rows do not look like a random sample: their scores differ from the others'. "
            "If they are not, the shares and intervals do not hold."
        )
    elif len(levels) > 1 and not looks_even(cells, checked):
        notes.append(
            "Some groups or periods have more than their part of the checked rows. Their own shares hold "
            f"if the rows are random within each, but those of {ALL} do not."
        )
    if len(levels) > 1 and (few := int((checked.sizes < ENOUGH).sum())):
        notes.append(
            f"Groups or periods with fewer than {ENOUGH} checked rows: {few:,} of {cells.count:,}. Their shares lean "
            "on the correction of all rows, and their intervals are wide, since the model may err differently there."
        )
    return _long(names, tuple(labels), parts), notes


def _cells(keys: pd.DataFrame, sample: Sample | None) -> tuple[Cells, pd.DataFrame, Cells]:
    """Number the cells that have rows. Return the rows' cells, the cells' names, and the checked rows' cells."""

    def combined(frame: pd.DataFrame) -> np.ndarray:
        number = np.zeros(len(frame), np.int64)
        for name, column in frame.items():
            number = number * len(keys[name].cat.categories) + column.cat.codes.to_numpy()
        return number

    numbers, first, codes = np.unique(combined(keys), return_index=True, return_inverse=True)
    checked = np.searchsorted(numbers, combined(sample.keys)) if sample else np.zeros(0, int)
    names = keys.iloc[first].astype("str").reset_index(drop=True)
    return Cells(codes, len(numbers)), names, Cells(checked, len(numbers))


def _labels(sample: Sample, theirs: tuple[str, ...]) -> tuple[dict[str, str | None], list[str]]:
    """Return the table's labels, each with the model's name for it."""
    ours = sample.gold.names
    matched = match(ours, theirs)
    check_enough(matched, ours, theirs, "the model")
    labels = {name: matched.get(name) for name in ours}
    notes = match_notes(matched, "the model")
    if unknown := [name for name in ours if name not in matched]:
        notes.append(
            f"The model lacks these labels, so their shares rest on the checked rows alone: {listing(unknown)}. "
            f"If it has one by another name, use --map '{unknown[0]}=LABEL'."
        )
    if unused := [name for name in theirs if name not in matched.values()]:
        if sample.exclusive:
            labels |= {name: name for name in unused}
            notes.append(f"No checked row has these labels of the model: {listing(unused)}.")
        else:
            notes.append(f"Left out, since the checked rows say nothing of them: {listing(unused)}.")
    return labels, notes


def _predictors(scores: Columns, sample: Sample, labels: Mapping[str, str | None]) -> np.ndarray:
    """Where a row has one label, the scores of the labels that the user uses are scaled to sum to 1."""
    values = scores.take([theirs if ours in sample.gold.names else None for ours, theirs in labels.items()])
    values = np.minimum(values, 1)
    if sample.exclusive and len(sample.gold.names) > 1:
        return ratio(values, values.sum(1, keepdims=True))
    return values


def _columns(cells: Cells, found: inference.Shares) -> dict[str, np.ndarray]:
    return {**found._asdict(), "rows": cells.sizes}


def _long(names: pd.DataFrame, labels: tuple[str, ...], parts: list[dict[str, np.ndarray]]) -> pd.DataFrame:
    table = names.loc[names.index.repeat(len(labels))].reset_index(drop=True)
    table["emotion"] = pd.array(labels * len(names), "str")
    for column in parts[0]:
        values = np.vstack([part[column] for part in parts])
        table[column] = np.broadcast_to(values, (len(names), len(labels))).ravel()
    return table
