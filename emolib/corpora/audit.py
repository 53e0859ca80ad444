"""What a careful reader would want to know about a corpus before trusting a score on it."""

from __future__ import annotations

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.files import write_json
from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings
from emolib.corpora.rows import Agreement, Rows
from emolib.corpus import Corpus, Tasks
from emolib.text.clean import normalise
from emolib.text.copies import copy_groups
from emolib.text.similarity import similar_in_another_part

FILE = "audit.json"
RARE = 2
"""A label with at most this many rows may be a typo."""


class Audit(Settings):
    rows: int
    splits: dict[str, int]
    labels: dict[str, int]
    """Rows that have each label, or each score."""
    lengths: dict[str, int]
    """Characters a text: min, median, p95 and max."""
    duplicates: int
    """Rows beyond the first of each text."""
    conflicts: int
    """Texts that occur with different targets."""
    overlap: dict[str, int]
    """For `test in train` and the like: rows of the first whose text, or a near copy of it, is in the second too."""
    near_copies: int = 0
    """Rows beyond `duplicates` that repeat another but for a retweet mark, a mention, a link or punctuation."""
    similar: int | None = None
    """Test rows that share most of their words with a training row. An older audit did not count them."""
    agreement: Agreement | None = None
    """This is given where texts have several raters."""
    dropped: dict[str, int]
    notes: tuple[str, ...] = ()
    """How the rows were read, and the labels that are so rare that they may be typos. A report table holds them too."""
    exhibits: tuple[ReportTable, ...] = ()

    def write(self, folder: Path) -> None:
        write_json(folder / FILE, self.model_dump(mode="json"))

    @classmethod
    def read(cls, folder: Path) -> Audit:
        return cls.model_validate_json((folder / FILE).read_bytes())


def has_target(corpus: Corpus | Rows) -> np.ndarray:
    """Return (rows, targets): whether each row has each label, or each score."""
    is_score = [task.kind == "regression" for task in corpus.tasks for _ in task.targets]
    return np.where(is_score, ~np.isnan(corpus.targets), corpus.targets > 0)


def label_counts(corpus: Corpus | Rows) -> dict[str, int]:
    return dict(zip(Tasks(corpus.tasks).targets, has_target(corpus).sum(0).tolist(), strict=True))


def _rare_labels(corpus: Corpus) -> list[str]:
    labels = corpus.tasks.labels.targets if corpus.tasks.labels else ()
    counts = label_counts(corpus)
    rare = [f"{label!r} ({counts[label]})" for label in labels if 0 < counts[label] <= RARE]
    return [f"Labels with too few rows to learn, which may be typos: {', '.join(rare)}."] if rare else []


def _similar_test_rows(corpus: Corpus, keys: np.ndarray) -> int:
    if corpus.meta.folds:
        return int(similar_in_another_part(keys.tolist(), corpus.rows["fold"].to_numpy()).sum())
    used = (corpus.rows["split"] != "dev").to_numpy()
    is_test = (corpus.rows["split"] == "test").to_numpy()[used]
    return int(similar_in_another_part(keys[used].tolist(), is_test)[is_test].sum())


def audit(corpus: Corpus, source: Rows) -> Audit:
    frame = corpus.rows
    text, _ = pd.factorize(frame["text"].map(normalise))
    keys = np.array(copy_groups(frame["text"].tolist()), object)
    copies, _ = pd.factorize(keys)
    distinct = pd.DataFrame(corpus.targets).assign(text=text).drop_duplicates()["text"]
    lengths = np.percentile(frame["text"].str.len(), [0, 50, 95, 100]).round().astype(int).tolist()
    parts = {name: rows for name in ("test", "dev", "train") if len(rows := copies[frame["split"] == name])}
    overlap = {f"{a} in {b}": int(np.isin(parts[a], parts[b]).sum()) for a, b in combinations(parts, 2)}
    if corpus.meta.folds:
        overlap["in another fold"] = int((frame["fold"].groupby(copies).transform("nunique") > 1).sum())
    notes = (*source.notes, *_rare_labels(corpus))
    shown = ReportTable(title="Notes on the data", columns=["Note"], rows=[[note] for note in notes])
    return Audit(
        rows=len(corpus),
        splits={name: len(rows) for name, rows in reversed(parts.items())},
        labels=label_counts(corpus),
        lengths=dict(zip(("min", "median", "p95", "max"), lengths, strict=True)),
        duplicates=len(text) - len(set(text)),
        conflicts=distinct[distinct.duplicated()].nunique(),
        overlap=overlap,
        near_copies=len(set(text)) - len(set(copies)),
        similar=_similar_test_rows(corpus, keys),
        agreement=source.agreement,
        dropped=dict(sorted(source.dropped.items())),
        notes=notes,
        exhibits=(shown, *source.exhibits) if notes else source.exhibits,
    )
