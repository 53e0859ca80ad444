"""Choosing the column to score when the user names none. A wrong one gives plausible scores, so doubt is an error."""

import re

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.columns import is_bookkeeping, mostly, sample
from emolib.corpora.user_table.labels import canonical, listed
from emolib.corpora.user_table.vocabulary import CIRCUMSTANCES, EMOTIONS, LABEL, WEAK_LABEL
from emolib.corpus import Tasks
from emolib.tables import Table, names
from emolib.tables.nested import STRUCTURED
from emolib.tables.table import listing
from emolib.training.card import ModelCard

PROSE_WORDS = 2.5
"""The mean length from which cells are sentences rather than names or categories."""

_SAMPLE = 200
_FEW = 5
"""Fewer cells than this do not show what a column holds."""
_OUR_COLUMNS = re.compile(r"(?:prediction|explanation)(?:_\d+)?")
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
"""The letters of scripts that put no space between words."""


def choose_text(table: Table, found: str | None, card: ModelCard | None) -> str:
    """Take the column that the model was trained on if it was `found`, and else the only one that can be meant."""
    cells = {name: sample(table.frame[name], _SAMPLE) for name in table.file.columns}
    targets = {canonical(target) for target in Tasks(card.tasks).targets} if card else set()
    if found is not None:
        if len(cells[found]) >= _FEW and _lists_only(cells[found], targets):
            raise _question(table, f'"{found}" holds labels, not texts.')
        return found

    trained_on = card.columns.text if card else None
    label_columns = {name.casefold() for name in card.columns.labels} if card else set()
    possible = [
        name for name in cells if name.casefold() not in label_columns and _may_be_text(name, cells[name], targets)
    ]
    if table.frame.empty:
        return (_named_as_text(possible) or table.file.columns)[0]
    likely = _likeliest({name: cells[name] for name in possible}, by_name=trained_on is None)
    if len(likely) == 1:
        return table.file.unambiguous(likely[0], "--text")
    problem = f"the texts may be under {listing(likely)}." if likely else "no column holds texts."
    if trained_on is not None:
        problem = f'the model was trained on the column "{trained_on}", which is missing, and {problem}'
    raise _question(table, problem)


def _may_be_text(name: str, cells: pd.Series, targets: set[str]) -> bool:
    if _OUR_COLUMNS.fullmatch(name) or mostly(cells, STRUCTURED):
        return False
    if names.is_named(name, names.TEXT, whole=True):
        return len(cells) < _FEW or not _lists_only(cells, targets)
    if is_bookkeeping(name, cells) or not cells.str.contains(r"[^\s!-@]").any():
        return False
    if _lists_only(cells, targets | EMOTIONS):
        return False
    if _is_prose(cells):
        return True
    is_category = len(cells) >= _FEW and cells.nunique() <= len(cells) / 2
    return not is_category and not names.is_named(name, LABEL | WEAK_LABEL | CIRCUMSTANCES)


def _likeliest(cells: dict[str, pd.Series], by_name: bool) -> list[str]:
    """Narrow the columns down. With `by_name`, a name such as `review` decides between columns of sentences."""
    filled = [name for name in cells if len(cells[name])]
    if exact := [name for name in cells if name.casefold() in ("text", "data.text")]:
        return exact
    prose = [name for name in filled if _is_prose(cells[name])]
    prose = [name for name in prose if not names.is_named(name, CIRCUMSTANCES, whole=True)] or prose
    named = _named_as_text(list(cells))
    whole = [name for name in named if names.is_named(name, names.TEXT, whole=True)]
    rivals = [name for name in cells if name in prose or name in whole]
    if not rivals:
        return named or filled
    if by_name:
        return [name for name in whole if name in filled] or _named_as_text(prose) or rivals
    return rivals


def _named_as_text(columns: list[str]) -> list[str]:
    return [name for name in columns if names.is_named(name, names.TEXT)]


def _is_prose(cells: pd.Series) -> bool:
    words = cells.str.count(r"\S+") + cells.str.count(_UNSPACED) / 3
    return bool(len(cells)) and words.mean() >= PROSE_WORDS


def _lists_only(cells: pd.Series, labels: set[str]) -> bool:
    """Return whether most cells are one of these labels, or a list of them."""

    def is_labels(cell: str) -> bool:
        return canonical(cell) in labels or labels.issuperset(listed(cell) or [cell])

    return bool(len(cells)) and cells.str.slice(0, 200).map(is_labels).mean() > 0.8


def _question(table: Table, problem: str) -> EmolibError:
    columns = listing(table.file.columns, 50)
    return EmolibError(f"{table.file.path}: {problem} The columns are {columns}. Name the one to score with --text.")
