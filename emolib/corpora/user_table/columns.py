"""Working out which columns hold the ids, splits and images."""

from collections.abc import Collection

import pandas as pd

from emolib.base.settings import Settings
from emolib.corpora.user_table import vocabulary as known
from emolib.tables import names
from emolib.tables.table import Column, Table

SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = rf"(?i)(?:\d{{1,4}}[-/.]\d\d?[-/.]\d|\d\d?:\d\d|\d\d?[ -]{_MONTH}[ -]\d|(?:\w+,? )?{_MONTH} \d).{{0,24}}"
ADDRESS = r"\w+://\S+|[\w.]*(?:/[^\s/]+)+\.\w{2,4}"
"""A URL, or a file's path."""
IMAGE_FILE = r"(?i).+\.(?:jpe?g|png|webp|gif|bmp|tiff?)"


class Roles(Settings):
    """The columns that a model reads."""

    text: Column | None = None
    document: Column | None = None
    image: Column | None = None


def sample(cells: pd.Series, most: int = 5000) -> pd.Series:
    """Filled cells from all over a column, since files are often sorted."""
    cells = cells.str.strip()
    cells = cells[cells != ""]
    return cells.sample(most, random_state=0) if len(cells) > most else cells


def mostly(cells: pd.Series, pattern: str) -> bool:
    return bool(len(cells)) and cells.str.fullmatch(pattern).mean() > 0.8


def is_bookkeeping(name: str, cells: pd.Series) -> bool:
    """Whether a column holds ids, row numbers, dates, addresses or the split."""
    words = names.parts(name)
    filled = sample(cells)
    by_name = 0 < len(words) <= 3 and words[-1] in names.ID | known.DATE
    by_name = by_name and not names.is_named(name, known.LABEL | known.CLASS)
    counting = mostly(filled, r"\d+") and filled.nunique() > max(5, 0.9 * len(filled))
    return (
        (by_name and not mostly(filled, r"(?s)(?:\S+ ){6}.*"))
        or (counting and not names.is_named(name, known.SCORE | known.EMOTIONS))
        or any(mostly(filled, pattern) for pattern in (_DATE, IMAGE_FILE, ADDRESS, f"(?i){'|'.join(SPLITS)}"))
    )


def id_column(tables: Collection[Table]) -> str | None:
    """A column that is named `id` and is one, in every file."""
    for table in tables:
        name = next((name for name in table.file.columns if name.casefold() == "id"), None)
        if name is None or not sample(table.frame[name], len(table.frame)).is_unique:
            return None
    return name


def split_column(table: Table) -> str | None:
    named = (name for name in table.file.columns if names.is_named(name, known.SPLIT) or not table.file.layout.header)
    return next((name for name in named if mostly(sample(table.frame[name]), f"(?i){'|'.join(SPLITS)}")), None)


def image_column(table: Table) -> str | None:
    """A column of image files on this machine."""
    cells = {name: sample(table.frame[name]) for name in table.file.columns}
    return next(
        (name for name in cells if mostly(cells[name], IMAGE_FILE) and not mostly(cells[name], r"\w+://.*")), None
    )


def language(texts: pd.Series) -> str:
    """English unless most texts are clearly not, since a short one says little."""
    import py3langid

    from emolib.posts.language import is_english

    some = sample(texts, 200).str.slice(0, 300).tolist()
    others = [text for text in some if not is_english(text)]
    return py3langid.classify(" ".join(others))[0] if len(others) > len(some) / 2 else "en"
