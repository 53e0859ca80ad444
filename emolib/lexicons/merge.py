"""Joining word lists into one lexicon."""

from collections.abc import Mapping

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.lexicons.table import Lexicon


def union(parts: Mapping[str, Lexicon]) -> Lexicon:
    """Keep the categories that every part has; a term gets each label that any part gives it."""
    shared = set.intersection(*(set(part.entries["category"]) for part in parts.values()))
    if not shared:
        raise EmolibError(f"{' and '.join(parts)} share no category. Try `combine: side_by_side`.")
    entries = pd.concat(part.entries for part in parts.values())
    entries = entries[entries["category"].isin(shared)]
    return Lexicon(entries.groupby(["term", "category"], as_index=False).max())


def side_by_side(parts: Mapping[str, Lexicon]) -> Lexicon:
    """Keep every part's categories, named `<part>.<category>`."""
    renamed = (part.entries.assign(category=f"{name}." + part.entries["category"]) for name, part in parts.items())
    return Lexicon.of(pd.concat(renamed))
