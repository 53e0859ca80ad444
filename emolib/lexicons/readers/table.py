"""Your own lexicon, in any table that emolib reads.

term, anger, joy, ...     a column of numbers for each category
term, category, value     a row for each pair
term, category            the value is 1, and a cell may name several categories
term                      a plain word list
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find
from emolib.base.progress import say
from emolib.lexicons.table import Lexicon
from emolib.tables import Layout, Table, TableFile, names, open_table
from emolib.tables.numbers import number, numbers
from emolib.tables.records import as_text
from emolib.tables.table import Column, listing

TERM_HEADINGS = frozenset(["term", "terms", "word", "words", "phrase", "token", "concept", "词", "词语"])
SAMPLE = 1000


class Options(Layout):
    """Columns go by name, or by number from 1. Once `category` or `values` is given, the others are passed over."""

    term: Column | None = None
    category: Column | None = None
    values: tuple[Column, ...] = ()


def read(path: Path, options: Options) -> Lexicon:
    return from_table(_open(path, options), options)


def from_table(table: Table, options: Options) -> Lexicon:
    """Make a lexicon of a table that has been read, from a file or from a DataFrame."""
    path = table.file.path
    term, category, values = _roles(table, options)
    terms = table.frame[term].str.strip()
    if category is None and values:
        wide = pd.DataFrame({name.lower(): numbers(table, name) for name in values}, terms.index)
        entries = wide.melt(var_name="category", ignore_index=False).assign(term=terms)
    else:
        categories = table.frame[category].str.lower().str.split(r"[,;|]", regex=True) if category else "count"
        cells = {"term": terms, "category": categories, "value": numbers(table, values[0]) if values else 1.0}
        entries = pd.DataFrame(cells).explode("category")
        entries["category"] = entries["category"].str.strip()
    entries = entries[(entries["term"] != "") & (entries["category"] != "") & (entries["value"].abs() > 0)]
    found = listing(sorted(set(entries["category"])))
    return Lexicon.parsed(path, entries.reset_index(drop=True), f"{len(terms):,} rows with the categories {found}")


def _open(path: Path, options: Options) -> Table:
    found = find(path, "*.csv", "*.tsv", "*.xlsx", "*.parquet", "*.jsonl", "*.txt")
    if len(found) > 1:
        raise EmolibError(f"{path} holds several tables. Let `path` name one, and give each its own entry.")
    # The usual search for a header would take a term such as "feeling" for one, and the terms above it for a title.
    file = open_table(
        found[0],
        Layout(sheet=options.sheet, encoding=options.encoding, delimiter=options.delimiter, header=False),
        several_columns=True,
    )
    if not file.records.names and (_has_header(file) if options.header is None else options.header):
        header, layout = list(map(as_text, next(file.rows()).cells)), file.layout.model_copy(update={"header": True})
        file = replace(file, header=header, layout=layout, start=file.start + 1)
    table = file.read()
    if table.ragged:
        raise EmolibError(table.notes[-1])
    for note in table.notes:
        say(note)
    return table


def _has_header(file: TableFile) -> bool:
    """A header is a first row without a number, which stands above numbers or has a usual heading."""
    frame = file.read(SAMPLE).frame
    first = [cell.strip().lower() for cell in next(iter(frame.to_numpy()), ())]
    if any(number(cell) is not None and any(map(str.isdigit, cell)) for cell in first):
        return False
    named = TERM_HEADINGS.intersection(first) or names.HEADINGS.intersection(first[1:])
    return bool(named) or any(_numeric(cells[1:]) and not _numeric(cells[:1]) for _, cells in frame.items())


def _roles(table: Table, options: Options) -> tuple[str, str | None, list[str]]:
    """Find the columns of the term, of the category if there is one, and of the values."""
    frame, column = table.frame, table.file.column
    filled = [name for name in frame if any(_values(frame[name]))]
    worded = [name for name in filled if not _numeric(frame[name])]
    if options.term is not None:
        term = column(options.term)
    elif named := [name for name in filled if name.lower() in TERM_HEADINGS]:
        term = named[0]
    elif worded:
        term = max(worded, key=lambda name: frame[name].nunique())
    else:
        raise EmolibError(f"{table.file.path}: no column holds words.")

    if options.category is not None or options.values:
        categories = [] if options.category is None else [column(options.category)]
        values = [column(name) for name in options.values]
    else:
        categories = [name for name in worded if name != term]
        values = [name for name in filled if name not in (term, *worded) and not names.is_named(name, names.ID)]
    if len(categories) > 1 or (categories and len(values) > 1):
        raise EmolibError(
            f"{table.file.path}: it is not clear what the columns {listing([*categories, *values])} hold. "
            "Under `options`, name the `category` column and one of `values`, or the columns of numbers as `values`."
        )
    return term, next(iter(categories), None), values


def _numeric(cells: pd.Series) -> bool:
    """Tell whether most filled cells are numbers. The others are then mistakes, which `numbers` reports."""
    found = [number(cell) is not None for cell in islice(_values(cells), SAMPLE)]
    return sum(found) > len(found) / 2


def _values(cells: pd.Series) -> Iterator[str]:
    """Yield the cells that would not be a missing value in a column of numbers."""
    return (cell for cell in cells if (value := number(cell)) is None or not math.isnan(value))
