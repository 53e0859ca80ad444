"""The rows that a user has checked: reading them, and finding them among the scored ones."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpora.inspection import labelled_rows
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.columns import id_column
from emolib.corpora.user_table.dataset import Dataset, Source
from emolib.corpora.user_table.options import TableOptions
from emolib.corpora.user_table.text_column import text_column
from emolib.corpus import Tasks
from emolib.evaluation.labelled.alignment import renamed
from emolib.evaluation.labelled.matching import Columns
from emolib.evaluation.shares.scored import as_strings
from emolib.evaluation.shares.table import Sample
from emolib.tables import Table, open_table

NOT_FOUND = -1
_MOST_MISSING = 0.1
"""A spreadsheet alters a few texts. If more than this share of the checked rows is missing, the file is another."""


@dataclass(frozen=True)
class CheckedRows:
    rows: Rows
    """Once they have been found, their column `place` has each one's place among the scored rows."""
    table: Table
    text: str

    @classmethod
    def read(cls, source: Source, options: dict[str, Any]) -> CheckedRows:
        """Read them as `emolib add` would. A table of ids and labels alone will do too."""
        if "text" not in options and (isinstance(source, pd.DataFrame) or source.is_file()):
            head = open_table(source, parse(TableOptions, options, "--labelled")).read(200)
            if (ids := id_column([head])) and not _has_texts(head):
                options = options | {"text": ids}
        rows, settled = labelled_rows(source, options)
        table = Dataset.read({"train": source}, settled).tables["train"]
        if Tasks(rows.tasks).labels is None:
            raise EmolibError(f"{table.file.path}: only labels have shares, but these are scores. Try --label.")
        if rows.frame.empty:
            raise EmolibError(f"{table.file.path}: no row has a label.")
        return cls(rows, table, table.file.column(settled.text or ""))

    def links(self, scored: Table, keys: Sequence[str | None]) -> dict[str, str]:
        """Pair the scored table's columns with ours. The first pair, texts or else ids, says which row is which."""
        ours = {name.casefold(): name for name in self.table.file.columns}
        shared = {name: ours[name.casefold()] for name in scored.file.columns if name.casefold() in ours}
        ids = [name for name in shared if name.casefold() == "id"]
        others = {name: shared[name] for name in (*keys, *ids) if name in shared}
        text = next((name for name in shared if shared[name] == self.text), None)
        try:
            return {text or text_column(scored): self.text} | others
        except EmolibError:
            if not ids:
                raise EmolibError(
                    f'{scored.file.path}: the checked rows are found by their "{self.text}", but there is no such '
                    "column here. Name one that both tables have with --text."
                ) from None
            return {ids[0]: shared[ids[0]]} | others

    def find(self, scored: pd.DataFrame, links: dict[str, str], needed: list[str]) -> tuple[pd.DataFrame, CheckedRows]:
        """Find each row among the scored ones. If many are not there but have the `needed` columns, they join them."""
        cells = self.table.frame.loc[self.rows.frame["line"]]
        places = locate(cells[list(links.values())].set_axis(list(links), axis=1), scored[list(links)])
        missing = places == NOT_FOUND
        notes = [f"The checked labels are under {', '.join(self.rows.columns.labels) or 'their column'}."]
        if missing.mean() > _MOST_MISSING:
            if not set(needed) <= set(cells):
                raise EmolibError(
                    f"{self.table.file.path}: {missing.sum():,} of its {len(places):,} rows are not among the scored "
                    f"ones, such as that on line {cells.index[missing][0]}. Check a random sample of the scored rows."
                )
            places[missing] = len(scored) + np.arange(missing.sum())
            scored = pd.concat([scored, cells.loc[missing, list(dict.fromkeys(needed))]])
            notes.append(f"Checked rows that are not among the scored ones, and count as well: {missing.sum():,}.")
        rows = replace(self.rows, frame=self.rows.frame.assign(place=places), notes=(*notes, *self.rows.notes))
        return scored, replace(self, rows=rows.drop(places == NOT_FOUND, "not among the scored rows"))

    def sample(
        self, scores: Columns, keys: pd.DataFrame, is_scored: np.ndarray, mapping: Mapping[str, str]
    ) -> tuple[Sample, list[str]]:
        """Set the labels beside the `scores` and `keys`, which cover the rows that `is_scored` marks."""
        rows = renamed(self.rows.drop(~is_scored[self.rows.frame["place"]], "no scores"), mapping, keep_rows=True)
        tasks = Tasks(rows.tasks)
        if tasks.labels is None or rows.frame.empty:
            raise EmolibError(f"{self.table.file.path}: no row has both a label and scores.")
        places = (is_scored.cumsum() - 1)[rows.frame["place"]]
        gold = rows.targets[:, tasks.columns(tasks.labels)]
        if tasks.labels.kind == "multi":
            gold = (gold > 0).astype(float)
        exclusive = tasks.labels.kind != "multi" and np.allclose(gold.sum(1), 1)
        notes = list(rows.notes)
        if dropped := +rows.dropped:
            notes.append(f"Checked rows not used: {', '.join(f'{n:,} ({reason})' for reason, n in dropped.items())}.")
        own_scores = Columns(scores.names, scores.values[places])
        return Sample(Columns(tasks.labels.targets, gold), exclusive, own_scores, keys.iloc[places]), notes


def _has_texts(table: Table) -> bool:
    """A column of texts has spaces or long cells, and few cells that repeat."""
    columns = (cells for name, cells in table.frame.items() if str(name).casefold() != "id")
    return any(cells.nunique() > len(cells) / 2 and cells.str.contains(r" |[^!-~]|.{20}").any() for cells in columns)


def locate(checked: pd.DataFrame, scored: pd.DataFrame) -> np.ndarray:
    """Return the place of each checked row among the scored ones, or NOT_FOUND.

    The tables have the same columns. The first holds the texts, which must agree. Among copies of a text, the one
    that agrees in the most other columns is taken, and then a seeded draw decides.
    """
    ours = checked.apply(_comparable).reset_index(drop=True)
    texts = _comparable(scored.iloc[:, 0])
    places = np.random.default_rng(0).permutation(np.flatnonzero(texts.isin(ours.iloc[:, 0].unique())))
    theirs = pd.DataFrame({name: _comparable(cells) for name, cells in scored.iloc[places].items()})
    found = np.full(len(ours), NOT_FOUND)
    text, *others = ours.columns
    choices = [[text, *more] for size in range(len(others) + 1) for more in combinations(others, size)]
    for columns in choices if len(places) else ():
        keys = pd.MultiIndex.from_frame(theirs[columns])
        first = ~keys.duplicated()
        hits = keys[first].get_indexer(pd.MultiIndex.from_frame(ours[columns]))
        found = np.where(hits >= 0, places[first][hits], found)
    return found


def _comparable(cells: pd.Series) -> pd.Series:
    """A spreadsheet may change line breaks and spaces."""
    cells = as_strings(cells).reset_index(drop=True)
    uneven = cells.str.contains(r"  |[\t\r\n]")
    cells[uneven] = cells[uneven].str.replace(r"\s+", " ", regex=True)
    return cells
