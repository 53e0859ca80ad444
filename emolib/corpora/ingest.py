"""From a reader's rows to a corpus: clean, drop what cannot be used, identify, order and split."""

import hashlib
from dataclasses import replace

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora import splits
from emolib.corpora.audit import Audit, audit
from emolib.corpora.params import CorpusParams, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import INPUT_COLUMNS, Corpus, Meta, Tasks
from emolib.text.clean import clean


def ingest(params: CorpusParams) -> tuple[Corpus, Audit]:
    rows = params.read()
    try:
        rows = usable(rows, params.labels)
        corpus = assemble(rows, params.split)
    except EmolibError as error:
        raise EmolibError(f"{params.path}: {error}") from None
    return corpus, audit(corpus, rows)


def usable(rows: Rows, labels: tuple[str, ...] | None = None) -> Rows:
    """Clean the texts, and drop the rows without a text or a label."""
    rows = replace(rows, frame=rows.frame.assign(text=pd.array(clean(rows.frame["text"]), "str")))
    rows = rows.drop(rows.frame["text"] == "", "no text")
    rows = rows.drop(_unlabelled(rows), "no label")
    if labels:
        rows = _keep_labels(rows, labels)
    targets = rows.targets.astype(float)
    for task, span in Tasks(rows.tasks).spans():
        if task.kind == "distribution":
            targets[:, span] /= targets[:, span].sum(1, keepdims=True)
    return replace(rows, targets=targets)


def _unlabelled(rows: Rows) -> np.ndarray:
    """A multi-label row may have no label, and a row of scores may lack some of them."""
    lacking = np.isnan(rows.targets).all(1)
    for task, span in Tasks(rows.tasks).spans():
        if task.kind != "regression":
            total = rows.targets[:, span].sum(1)
            lacking |= np.isnan(total) if task.kind == "multi" else ~(total > 0)
    return lacking


def _keep_labels(rows: Rows, labels: tuple[str, ...]) -> Rows:
    task, *others = rows.tasks
    if others:
        raise EmolibError("`labels` applies only to a corpus with one task.")
    if unknown := [label for label in labels if label not in task.targets]:
        raise EmolibError(f"no label is named {unknown[0]!r}. The labels are {', '.join(task.targets)}.")
    kept = [i for i, target in enumerate(task.targets) if target in labels]
    narrowed = {
        "targets": tuple(task.targets[i] for i in kept),
        "ranges": tuple(task.ranges[i] for i in kept) if task.ranges else (),
        "neutral": task.neutral if task.neutral in labels else None,
    }
    if task.kind == "single":
        for i, target in enumerate(task.targets):
            rows = rows.drop((rows.targets[:, i] > 0) & (i not in kept), f"label left out: {target}")
    rows = replace(rows, targets=rows.targets[:, kept], tasks=(task.model_copy(update=narrowed),))
    return rows.drop(_unlabelled(rows), "only labels that were left out")


def assemble(rows: Rows, split: SplitParams) -> Corpus:
    """Identify, order and split usable rows."""
    frame, tasks = rows.frame.reset_index(drop=True), Tasks(rows.tasks)
    if frame.empty:
        dropped = ", ".join(f"{count:,} {reason}" for reason, count in rows.dropped.items())
        raise EmolibError(f"no row can be used{f' (dropped: {dropped})' if dropped else ''}.")
    if "document" in frame:
        frame["document"] = frame["document"].astype("str").fillna("")
        if "position" not in frame:
            frame["position"] = frame.groupby("document").cumcount().where(frame["document"] != "", 0)
    frame["id"] = identities(frame, rows.targets)
    order = frame.sort_values([name for name in ("document", "position", "id") if name in frame]).index.to_numpy()
    frame, targets = frame.iloc[order].reset_index(drop=True), rows.targets[order]

    strata = targets[:, tasks.columns(tasks.labels)].argmax(1) if tasks.labels else np.zeros(len(frame), np.int64)
    frame["split"], frame["fold"] = splits.assign(frame, strata, split)
    columns = [name for name in INPUT_COLUMNS if name in frame] + list(frame.columns.difference(INPUT_COLUMNS))
    meta = Meta(tasks=rows.tasks, language=rows.language, folds=split.folds, notice=rows.notice, hashtags=rows.hashtags)
    corpus = Corpus(frame[columns], targets, meta)
    _check_trainable(corpus)
    return corpus


def identities(frame: pd.DataFrame, targets: np.ndarray) -> pd.Series:
    """The source's id where no other row has it, else a hash of the text.

    Rows that are identical even so are numbered in an order that does not depend on where they stand in the file.
    """
    ids = frame["id"].astype("str").fillna("") if "id" in frame else pd.Series("", frame.index, "str")
    derived = (ids == "") | ids.duplicated(keep=False)
    basis = frame["text"]
    for column in ("document", "image"):
        if column in frame:
            basis = basis + "\0" + frame[column].fillna("")
    ids[derived] = [hashlib.blake2b(text.encode(), digest_size=8).hexdigest() for text in basis[derived]]
    twins = ids.duplicated(keep=False).to_numpy()
    ties = frame.loc[twins, [name for name in ("position", "id", "split") if name in frame]]
    ties = ties.join(pd.DataFrame(targets[twins], ties.index))
    ranked = ids[ties.sort_values(list(ties.columns)).index]
    number = ranked.groupby(ranked).cumcount()
    later = number.index[number > 0]
    ids[later] = ids[later] + "-" + (number[later] + 1).astype("str")
    return ids


def _check_trainable(corpus: Corpus) -> None:
    task = corpus.tasks.labels
    if task and task.kind != "multi" and len(task.targets) < 2:
        raise EmolibError(f"every row has the label {task.targets[0]!r}, and a model needs at least two to tell apart.")
    for fold in corpus.folds():
        for name, part in (("training", fold.train), ("validation", fold.validation), ("test", fold.test)):
            if not len(part):
                units = len(set(splits.groups(corpus.rows)))
                raise EmolibError(
                    f"{len(corpus):,} rows ({units:,} distinct texts or documents) are too few: the split leaves "
                    f"no {name} rows. Add rows, or change `split` in params.yaml."
                )
