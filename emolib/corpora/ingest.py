"""From a reader's rows to a corpus: clean, drop what cannot be used, identify, order and split."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.plugins import Reading
from emolib.corpora import checks, corrections, splits
from emolib.corpora.audit import Audit, audit, label_counts
from emolib.corpora.label_hashtags import remove_label_hashtags
from emolib.corpora.params import CorpusParams, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import INPUT_COLUMNS, Corpus, Meta, Tasks
from emolib.text.clean import clean


def ingest(params: CorpusParams) -> tuple[Corpus, Audit]:
    rows = read_usable(params, params.labels)
    corrected = corrections.correct(rows, Path(params.path))
    with about(params.path):
        checks.check_ragged(rows)
        corpus = assemble(corrected, params.split, params.cross_validate_up_to, params.is_own)
        check_trainable(corpus)
        checks.check_labels_trained(params.reader, corpus, rows)
    return corpus, audit(corpus, corrected)


def read_usable(entry: Reading, labels: tuple[str, ...] | None = None) -> Rows:
    """Read an entry's rows, and clean and identify those that can be used."""
    rows = entry.read()
    with about(entry.path):
        rows = identify(usable(rows, labels))
    if entry.reader == "table":  # a published corpus stays as others have scored it
        rows = remove_label_hashtags(rows)
    return rows


@contextmanager
def about(path: str | Path) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except EmolibError as error:
        raise EmolibError(f"{path}: {error}") from None


def usable(rows: Rows, labels: tuple[str, ...] | None = None) -> Rows:
    """Clean the texts, and drop the rows without a text or a label."""
    rows = replace(rows, frame=rows.frame.assign(text=pd.array(clean(rows.frame["text"]), "str")))
    rows = rows.drop(rows.frame["text"] == "", "no text")
    rows = rows.drop(rows.unlabelled, "no label")
    if labels:
        rows = _keep_labels(rows, labels)
    targets = rows.targets.astype(float)
    for task, span in Tasks(rows.tasks).spans():
        if task.kind == "distribution":
            targets[:, span] /= targets[:, span].sum(1, keepdims=True)
    return replace(rows, targets=targets)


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
    return rows.drop(rows.unlabelled, "only labels that were left out")


def identify(rows: Rows) -> Rows:
    """Give usable rows their ids, and their places in their documents. Doing so again changes nothing."""
    frame = rows.frame.reset_index(drop=True)
    if frame.empty:
        dropped = ", ".join(f"{count:,} {reason}" for reason, count in rows.dropped.items())
        raise EmolibError(f"no row can be used{f' (dropped: {dropped})' if dropped else ''}.")
    if "document" in frame:
        frame["document"] = frame["document"].astype("str").fillna("")
        if "position" not in frame:
            frame["position"] = frame.groupby("document").cumcount().where(frame["document"] != "", 0)
    return replace(rows, frame=frame.assign(id=identities(frame, rows.targets)))


def assemble(rows: Rows, split: SplitParams, small: int = 0, is_own: bool = True) -> Corpus:
    """Identify, order and split usable rows.

    Up to `small` rows are cross-validated. `is_own` says that they are the user's, and not a published corpus.
    """
    frame, tasks = identify(rows).frame, Tasks(rows.tasks)
    order = frame.sort_values([name for name in ("document", "position", "id") if name in frame]).index.to_numpy()
    frame, targets = frame.iloc[order].reset_index(drop=True), rows.targets[order]

    strata = np.zeros(len(frame), np.int64)
    if tasks.labels:
        strata = np.nan_to_num(targets[:, tasks.columns(tasks.labels)]).argmax(1)
    split = splits.plan(frame, split, small, is_own)
    frame["split"], frame["fold"] = splits.assign(frame, strata, split)
    columns = [name for name in INPUT_COLUMNS if name in frame] + list(frame.columns.difference(INPUT_COLUMNS))
    meta = Meta(
        tasks=rows.tasks,
        language=rows.language,
        folds=split.folds,
        refit=bool(split.refit),
        notice=rows.notice,
        hashtags=rows.hashtags,
        label_hashtags=rows.label_hashtags,
        columns=rows.columns,
    )
    return Corpus(frame[columns], targets, meta)


def identities(frame: pd.DataFrame, targets: np.ndarray) -> pd.Series:
    """Return the source's id where no other row has it, else a hash of the text.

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


def check_trainable(corpus: Corpus) -> None:
    if task := corpus.tasks.labels:
        used = [label for label, rows in label_counts(corpus).items() if rows and label in task.targets]
        if len(used) < (1 if task.kind == "multi" and len(task.targets) > 1 else 2):
            found = f"every row has the label {used[0]!r}" if used else "no row has a label"
            raise EmolibError(f"{found}, and a model needs at least two to tell apart.")
    for fold in corpus.folds():
        for name, part in (("training", fold.train), ("validation", fold.validation), ("test", fold.test)):
            if not len(part):
                units = len(set(splits.groups(corpus.rows)))
                remedy = "Add rows, or change `split`."
                if units < splits.FEWEST_GROUPS:
                    remedy = f"Label at least {splits.FEWEST_GROUPS}, or use a ready model, which needs no labels."
                raise EmolibError(
                    f"{len(corpus):,} rows ({units:,} distinct texts or documents) are too few: the split leaves "
                    f"no {name} rows. {remedy}"
                )
