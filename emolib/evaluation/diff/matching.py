"""Finding the same row in two versions of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from emolib.corpus import Corpus
from emolib.text.captions import without_hashtags
from emolib.text.clean import normalise
from emolib.text.copies import copy_groups

_MATCH_KEYS = (
    ("id", "text", "label", "document", "position"),
    ("id", "text", "label"),
    ("id", "text"),
    ("text", "document", "label"),  # the source renumbered its rows
    ("text", "document"),
    ("id",),
    ("text",),
    ("place",),  # a sentence without an id was rewritten
)
"""What two rows must agree in to be one row, from the surest to the least sure."""


@dataclass(frozen=True)
class Matching:
    """Row `old[i]` of one version is row `new[i]` of the other."""

    old: np.ndarray
    new: np.ndarray
    edited: np.ndarray
    relabelled: np.ndarray
    old_copies: np.ndarray
    new_copies: np.ndarray
    """A number for each row of each version, which a text shares with its near copies in both."""

    @classmethod
    def of(cls, old: Corpus, new: Corpus) -> Self:
        keys = _keys(old, new)
        partner = np.full(len(keys), -1)
        for columns in _MATCH_KEYS:
            if (partner >= 0).sum() == 2 * min(len(old), len(new)):
                break
            free = keys.loc[partner < 0, list(columns)]
            before, after = (_numbered(free[side]) for side in (free.index < len(old), free.index >= len(old)))
            pairs = before.merge(after, on=[*columns, "copy"])
            partner[pairs["index_x"]] = pairs["index_y"]
            partner[pairs["index_y"]] = pairs["index_x"]
        first = np.flatnonzero(partner[: len(old)] >= 0)
        edited, relabelled = (keys[key].to_numpy() for key in ("text", "label"))
        second = partner[first]
        copies = _copies(old, new)
        return cls(
            old=first,
            new=second - len(old),
            edited=edited[first] != edited[second],
            relabelled=relabelled[first] != relabelled[second],
            old_copies=copies[: len(old)],
            new_copies=copies[len(old) :],
        )

    def same_question(self, old: Corpus, new: Corpus) -> np.ndarray:
        """Return the pairs on which two models can be compared. A rewritten text asks something else."""
        same = ~self.edited
        before = old.rows["text"].iloc[self.old[~same]]
        after = new.rows["text"].iloc[self.new[~same]]
        same[~same] = [a != b and normalise(a) == normalise(b) for a, b in zip(before, after, strict=True)]
        return same


def aligned(values: np.ndarray, have: Sequence[str], want: Sequence[str]) -> np.ndarray:
    """Reorder columns named `have` into columns named `want`, with zeros for those that are lacking."""
    if list(have) == list(want):
        return values
    padded = np.column_stack([values, np.zeros(len(values), values.dtype)])
    return padded[:, pd.Index(have).get_indexer(want)]


def _keys(old: Corpus, new: Corpus) -> pd.DataFrame:
    """Return the rows of both versions in turn, with a number for each distinct value."""
    blank = {"document": "", "position": 0, "image_hash": ""}
    rows = pd.concat([pd.DataFrame(blank | dict(corpus.rows)) for corpus in (old, new)], ignore_index=True)
    targets = list(dict.fromkeys([*old.tasks.targets, *new.tasks.targets]))
    gold = np.vstack([aligned(corpus.targets, corpus.tasks.targets, targets) for corpus in (old, new)])

    def codes(*columns: str) -> np.ndarray:
        return rows.groupby(list(columns), sort=False, dropna=False).ngroup().to_numpy()

    # Copies of one text are numbered in the order of their labels, so relabelling one would renumber the others.
    rows["id"] = rows["id"].str.replace(r"^([0-9a-f]{16})-\d+$", r"\1", regex=True)
    return pd.DataFrame(
        {
            "id": codes("id"),
            "text": codes("text", "image_hash"),
            "label": pd.util.hash_pandas_object(pd.DataFrame(gold.round(9)), index=False),
            "document": codes("document"),
            "position": codes("position"),
            "place": np.where(rows["document"] == "", -1 - rows.index, codes("document", "position")),
        }
    )


def _copies(old: Corpus, new: Corpus) -> np.ndarray:
    """One version may store a text with a label's hashtag and the other without."""
    codes, distinct = pd.factorize(pd.concat([old.rows["text"], new.rows["text"]]))
    texts = without_hashtags(distinct.tolist(), {*old.meta.label_hashtags, *new.meta.label_hashtags})
    return pd.factorize(np.array(copy_groups(texts), object))[0][codes]


def _numbered(keys: pd.DataFrame) -> pd.DataFrame:
    """Rows that agree in every key pair off in turn."""
    return keys.assign(copy=keys.groupby(list(keys.columns), sort=False).cumcount()).reset_index()
