"""Several raters of one text: their joint label, and how far they agree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from emolib.corpora.rows import Agreement, Rows
from emolib.corpora.user_table.labels import is_wide, read_targets
from emolib.corpora.user_table.options import TableOptions
from emolib.corpora.user_table.vocabulary import RATER
from emolib.corpus import Tasks
from emolib.tables import Table, names
from emolib.text.clean import clean


def rater_column(table: Table, text: str) -> str | None:
    """Find a column such as `annotator` or `rater_id` by which one text has several raters."""
    for name in table.file.columns:
        parts = [part for part in names.parts(name) if part not in ("id", "name")]
        if len(parts) == 1 and parts[0] in RATER and not name[-1].isdecimal():
            pairs = table.frame[[text, name]].drop_duplicates()
            if name != text and pairs[text].duplicated().any():
                return name
    return None


def merge_ratings(rows: Rows) -> Rows:
    """Make one row of each text's ratings: the majority's labels, the shares of the votes, or the mean score.

    `rows.frame` has the column `rater`. A rater who meets the same text again rates a second copy of it.
    """
    keys = [name for name in ("text", "document", "image", "split") if name in rows.frame]
    codes, texts = pd.factorize(rows.frame["text"])
    frame = rows.frame.assign(text=pd.factorize(pd.Series(clean(texts)))[0][codes])
    frame["copy"] = frame.groupby([*keys, "rater"]).cumcount()
    items = frame.groupby([*keys, "copy"], sort=False).ngroup().to_numpy()
    ratings = rows.targets.astype(float)
    for task, span in Tasks(rows.tasks).spans():
        if task.kind == "distribution":
            ratings[:, span] /= ratings[:, span].sum(1, keepdims=True)
    means = pd.DataFrame(ratings).groupby(items).mean().to_numpy(copy=True)
    undecided = np.zeros(len(means), bool)
    for task, span in Tasks(rows.tasks).spans():
        shares = means[:, span]
        if task.kind == "single":
            means[:, span] = shares == shares.max(1, keepdims=True)
            undecided |= means[:, span].sum(1) > 1
        elif task.kind == "multi" and np.isin(ratings[:, span], (0, 1)).all():
            chose_none = pd.Series(~ratings[:, span].any(1)).groupby(items).mean().to_numpy()
            undecided |= (shares <= 0.5).all(1) & (chose_none <= 0.5)
            means[:, span] = shares > 0.5
    first = np.unique(items, return_index=True)[1]
    frame = rows.frame.iloc[first].drop(columns="rater").reset_index(drop=True)
    merged = replace(rows, frame=frame, targets=means, agreement=agreement(ratings, items))
    return merged.drop(undecided, "no majority")


def agreement_of_columns(tables: Sequence[Table], options: TableOptions) -> Agreement | None:
    """Measure the agreement of a table that has a column of names for each rater."""
    if len(options.labels) < 2 or is_wide(tables[0], options.labels):
        return None
    votes, _ = read_targets(tables, options.model_copy(update={"kind": "distribution"}))
    items, chosen = np.nonzero(votes > 0)
    counts = votes[items, chosen].astype(int)
    return agreement(np.eye(votes.shape[1])[chosen.repeat(counts)], items.repeat(counts))


def agreement(ratings: np.ndarray, items: np.ndarray) -> Agreement | None:
    """Measure Krippendorff's alpha over the items that have several ratings, if there are any.

    The distance of two ratings is the squared one of their target vectors. That is the nominal metric for single
    labels, the interval metric for scores, and the number of labels that differ for sets of them.
    """
    several = np.bincount(items)[items] > 1
    if not several.any():
        return None
    values = pd.DataFrame(ratings[several])
    values = values.where(values.groupby(items[several]).transform("count") > 1)
    by_item = values.groupby(items[several])
    within = by_item.var()
    observed = (within * by_item.count()).sum().sum()
    expected = (values.var() * values.count()).sum()
    return Agreement(
        texts=by_item.ngroups,
        ratings=len(values),
        unanimous=int((within.sum(axis=1) == 0).sum()),
        alpha=round(1 - observed / expected, 4) if expected else None,
    )
