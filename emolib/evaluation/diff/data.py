"""What changed in a corpus, a lexicon or the params."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from emolib.base.settings import Settings
from emolib.corpora.audit import label_counts
from emolib.corpus import Corpus
from emolib.evaluation.diff.matching import Matching
from emolib.lexicons.table import Lexicon

_TERMS = 10


class Shift(Settings):
    """A figure in each version; None where a version lacks it."""

    old: float | None
    new: float | None
    change: float | None

    @classmethod
    def of(cls, old: float | None, new: float | None) -> "Shift":
        old, new = (None if value is None or not np.isfinite(value) else round(value, 6) for value in (old, new))
        return cls(old=old, new=new, change=None if old is None or new is None else round(new - old, 6))


class CorpusDiff(Settings):
    old_rows: int
    new_rows: int
    added: int = 0
    removed: int = 0
    edited: int = 0
    relabelled: int = 0
    moved: int = 0
    """To another split or fold."""
    relabelled_by_split: dict[str, int] = {}
    moves: dict[str, int] = {}
    """Rows for each `train → test` and the like."""
    new_labels: list[str] = []
    lost_labels: list[str] = []
    label_shares: dict[str, Shift] = {}


class LexiconDiff(Settings):
    """Counts of terms, and the first few of each kind."""

    added: int
    removed: int
    changed: int
    examples: dict[str, list[str]]


class ParamDiff(Settings):
    old: Any
    new: Any


def compare_corpora(old: Corpus | None, new: Corpus | None, matching: Matching | None) -> CorpusDiff:
    """`matching` is None where a version lacks the corpus."""
    if old is None or new is None or matching is None:
        before = len(old or ())
        after = len(new or ())
        return CorpusDiff(old_rows=before, new_rows=after, added=after, removed=before)
    source = _places(old).iloc[matching.old].array
    target = _places(new).iloc[matching.new].array
    moves = pd.Series(source + " → " + target)[source != target]
    shares = [{label: count / len(corpus) for label, count in label_counts(corpus).items()} for corpus in (old, new)]
    return CorpusDiff(
        old_rows=len(old),
        new_rows=len(new),
        added=len(new) - len(matching.new),
        removed=len(old) - len(matching.old),
        edited=matching.edited.sum(),
        relabelled=matching.relabelled.sum(),
        moved=len(moves),
        relabelled_by_split=new.rows["split"].iloc[matching.new[matching.relabelled]].value_counts().to_dict(),
        moves=moves.value_counts().to_dict(),
        new_labels=[label for label in shares[1] if label not in shares[0]],
        lost_labels=lost_labels(old, new),
        label_shares={label: Shift.of(*(side.get(label) for side in shares)) for label in shares[0] | shares[1]},
    )


def lost_labels(old: Corpus, new: Corpus) -> list[str]:
    """Return the labels that some row had and no row has, whether or not the new corpus still names them."""
    left = label_counts(new)
    return [label for label, rows in label_counts(old).items() if rows and not left.get(label)]


def _places(corpus: Corpus) -> pd.Series:
    if not corpus.meta.folds:
        return corpus.rows["split"]
    return corpus.rows["split"] + " in fold " + corpus.rows["fold"].astype("str")


def compare_lexicons(old: Lexicon | None, new: Lexicon | None) -> LexiconDiff:
    """A mined lexicon differs from fold to fold: the first fold's stands for it."""
    before, after = (set(side.for_fold(0).entries.itertuples(index=False)) if side else set() for side in (old, new))
    had, has = ({entry.term for entry in side} for side in (before, after))
    terms = {"added": has - had, "removed": had - has, "changed": {entry.term for entry in before ^ after} & had & has}
    examples = {kind: sorted(found)[:_TERMS] for kind, found in terms.items() if found}
    return LexiconDiff(**{kind: len(found) for kind, found in terms.items()}, examples=examples)


def compare_params(old: Any, new: Any, key: str = "") -> Iterator[tuple[str, ParamDiff]]:
    """Return each dotted key whose value differs. An entry that only one side has is one change."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from compare_params(old.get(name), new.get(name), f"{key}.{name}" if key else name)
    elif old != new:
        yield key, ParamDiff(old=old, new=new)
