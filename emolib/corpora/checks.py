"""What a user's table must pass, when it is added and in every later version."""

from itertools import compress

import numpy as np

from emolib.base.errors import EmolibError
from emolib.corpora.audit import RARE, has_target
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus, Tasks
from emolib.tables.table import listing


def check_ragged(rows: Rows) -> None:
    if rows.dropped["ragged"] > max(5, len(rows.frame) / 3):
        raise EmolibError("\n".join(["too many rows are ragged for the rest to stand for the file.", *rows.notes]))


def check_labels_trained(reader: str, corpus: Corpus, rows: Rows) -> None:
    """Refuse a table in which a label or a score has rows, but none to train on.

    `rows` are the file's own, before any correction. If a rare label of theirs is held out only because our own split
    fell that way, it is let through: that is chance, and no fault of the file.
    """
    if reader != "table" or corpus.meta.refit:
        return
    training = (corpus.rows["split"] == "train").to_numpy()
    offered = rows.targets
    if "split" in rows.frame and not corpus.meta.folds:
        offered = offered[(rows.frame["split"] == "train").to_numpy()]
    trainable = set(compress(Tasks(rows.tasks).targets, np.ravel((offered > 0).any(0))))
    lacking = []
    for name, present in zip(corpus.tasks.targets, has_target(corpus).T, strict=True):
        count = int(present.sum())
        if count and not present[training].any() and (count > RARE or name not in trainable):
            lacking.append(f"{name!r} ({count:,} held out)")
    if lacking:
        raise EmolibError(
            f"no training row has {listing(lacking, 20)}, so no model could learn it. "
            "Give it rows in the training split, or relabel or remove the rows that have it."
        )
