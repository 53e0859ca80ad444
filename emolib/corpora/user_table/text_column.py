"""Choosing the column of texts when the user names none. A wrong one gives plausible results, so doubt is an error."""

from collections.abc import Collection, Set

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.columns import ADDRESS, is_bookkeeping, mostly, sample
from emolib.corpora.user_table.labels import canonical, listed
from emolib.corpora.user_table.vocabulary import CIRCUMSTANCES, EMOTIONS, LABEL, PREDICTED, WEAK_LABEL
from emolib.tables.names import TEXT, is_named
from emolib.tables.nested import STRUCTURED
from emolib.tables.table import Column, Table, listing

PROSE_WORDS = 2.5
"""The mean length from which cells are sentences rather than names or categories."""

_SAMPLE = 200
_FEW = 5
"""Fewer cells than this do not show what a column holds."""
_CATEGORIES = 50
"""With more different cells than this, even short ones may be texts."""
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
"""The letters of scripts that put no space between words."""


def text_column(
    table: Table,
    wanted: Column | None = None,
    among: Collection[str] | None = None,
    labels: Set[str] = frozenset(),
    missing: str | None = None,
) -> str:
    """Take the column that the user named, else the only one that can be meant.

    A column that holds these `labels` has no texts. `missing` is the column that a model was trained on and the table
    lacks; a name such as `review` then no longer decides between columns of sentences.
    """
    if wanted is not None:
        return table.file.column(wanted, "--text")
    among = table.file.columns if among is None else among
    cells = {name: sample(table.frame[name], _SAMPLE) for name in among}
    cells = {name: filled for name, filled in cells.items() if _may_be_text(name, filled, labels)}
    if table.frame.empty:
        return (_named(cells) or table.file.columns)[0]
    likely = _likeliest(cells, by_name=missing is None)
    filled = (table.frame[list(cells)] != "").sum()
    if len(likely) == 1 and filled[likely[0]] < filled.max() / 4:  # a column `comment` may be the annotator's
        likely = _likeliest(cells, by_name=False)
    if len(likely) == 1:
        return table.file.unambiguous(likely[0], "--text")
    problem = f"the texts may be under {listing(likely)}." if likely else "no column holds texts."
    if missing is not None:
        problem = f'the model was trained on the column "{missing}", which is missing, and {problem}'
    columns = listing(table.file.columns, 50)
    raise EmolibError(f"{table.file.path}: {problem} The columns are {columns}. Name one with --text.")


def holds_labels(cells: pd.Series, labels: Set[str]) -> bool:
    """Return whether most of a column's filled cells are one of these labels, or a list of them."""

    def is_labels(cell: str) -> bool:
        return canonical(cell) in labels or labels >= set(listed(cell) or [cell])

    cells = sample(cells, _SAMPLE)
    return len(cells) >= _FEW and cells.str.slice(0, 200).map(is_labels).mean() > 0.8


def _may_be_text(name: str, cells: pd.Series, labels: Set[str]) -> bool:
    if PREDICTED.fullmatch(name) or mostly(cells, f"{STRUCTURED}|{ADDRESS}") or holds_labels(cells, EMOTIONS | labels):
        return False
    if is_named(name, TEXT, whole=True):
        return True
    if is_bookkeeping(name, cells) or not cells.str.contains(r"[^\s!-@\[\]]").any():
        return False
    if not _is_prose(cells) and is_named(name, LABEL | WEAK_LABEL | CIRCUMSTANCES):
        return False
    return len(cells) < _FEW or cells.nunique() > (1 if _is_prose(cells) else min(_CATEGORIES, len(cells) / 2))


def _likeliest(cells: dict[str, pd.Series], by_name: bool) -> list[str]:
    if exact := [name for name in cells if name.casefold() in ("text", "data.text")]:
        return exact
    variety = {name: filled.nunique() / len(filled) for name, filled in cells.items() if len(filled)}
    prose = [name for name in variety if _is_prose(cells[name])]
    prose = [name for name in prose if variety[name] > max(map(variety.__getitem__, prose)) / 4]
    prose = [name for name in prose if not is_named(name, CIRCUMSTANCES, whole=True)] or prose
    whole = [name for name in cells if is_named(name, TEXT, whole=True)]
    rivals = [name for name in cells if name in prose or name in whole]
    if not rivals:
        return _named(cells) or list(variety)
    if by_name:
        return [name for name in whole if name in variety] or _named(prose) or rivals
    return rivals


def _named(columns: Collection[str]) -> list[str]:
    return [name for name in columns if is_named(name, TEXT)]


def _is_prose(cells: pd.Series) -> bool:
    words = cells.str.count(r"\S+") + cells.str.count(_UNSPACED) / 3
    return words.mean() >= PROSE_WORDS
