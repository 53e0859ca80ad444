"""Each emotion's share of a scored table."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from emolib.api.sources import as_source, column_name, name_of, named_columns, new_names, reader_options
from emolib.base.errors import EmolibError
from emolib.corpora import ingest
from emolib.corpora.user_table.dataset import Source
from emolib.corpus import Tasks
from emolib.evaluation.labelled.matching import Columns, check_mapping, mapping_notes
from emolib.evaluation.shares.checked import CheckedRows
from emolib.evaluation.shares.periods import period_names, periods
from emolib.evaluation.shares.scored import SAMPLE, ScoreColumns, as_strings, read_columns
from emolib.evaluation.shares.table import NONE, share_table
from emolib.reporting.analysis.shares import ShareSummary
from emolib.tables import Layout, open_table


@dataclass(frozen=True)
class Grouping:
    """The user's choice of groups and periods."""

    by: str | None = None
    time: str | None = None
    every: str | None = None
    date_format: str | None = None


def summarize(
    scored: Source | str,
    grouping: Grouping,
    labelled: Source | str | None = None,
    options: dict[str, Any] | None = None,
    mapping: Mapping[Any, str | None] | None = None,
    layout: Layout | None = None,
) -> ShareSummary:
    """`emolib.summarize` explains the arguments. `options` say how to read `labelled`, and `layout` how `scored`."""
    options = reader_options(**options or {})
    by = column_name("by", grouping.by)
    time = column_name("time", grouping.time)
    wanted = [by, time, *named_columns(options)]
    sources = [as_source(source, wanted) for source in (scored, labelled) if source is not None]
    if grouping.time is None and (grouping.every or grouping.date_format):
        raise EmolibError("--every and --date-format need a column of dates. Name it with --time.")
    if labelled is None and options:
        raise EmolibError("--text, --label and --kind say how to read the checked rows. Give those with --labelled.")
    renames = new_names(mapping)
    head = open_table(sources[0], layout).read(SAMPLE)
    file = head.file
    if head.frame.empty:
        raise EmolibError(f"{file.path} has no rows.")
    columns = ScoreColumns.find(head)
    by = None if by is None else file.column(by, "--by")
    time = None if time is None else file.column(time, "--time")
    needed = [*columns.names, *filter(None, [by, time])]
    checked = None if labelled is None else CheckedRows.read(sources[1], options)
    links = checked.links(head, [by, time]) if checked else {}

    frame = read_columns(sources[0], file, [*needed, *links])
    if checked:
        frame, checked = checked.find(frame, links, needed)
    scores, chosen, is_scored = columns.read(file, frame)
    notes = [*file.records.notes, *mapping_notes(renames)]
    if not is_scored.any():
        raise EmolibError(f"{file.path}: no row has scores.")
    if not is_scored.all():
        notes.append(f"Rows without scores, which are not counted: {(~is_scored).sum():,}.")
    check_mapping(renames, [*scores.names, *(Tasks(checked.rows.tasks).targets if checked else ())])
    exclusive = np.allclose(scores.values[is_scored].sum(1), 1, atol=0.02)
    scores = Columns(scores.names, scores.values[is_scored]).renamed(renames, "single" if exclusive else "multi")
    chosen = Columns(chosen.names, chosen.values[is_scored]).renamed(renames, "multi")
    if not scores.names:
        raise EmolibError("--map leaves no label.")

    with ingest.about(file.path):
        keys, every = _keys(frame[is_scored], by, time, grouping)
    sample = None
    if checked:
        sample, sample_notes = checked.sample(scores, keys, is_scored, renames)
        notes += sample_notes
    table, more_notes = share_table(scores, chosen, keys, sample)
    if not (sample.exclusive if sample else (chosen.values.sum(1) == 1).all()):
        more_notes.append("A text may have several labels or none, so the shares need not sum to 100%.")
    inputs = tuple(source.absolute() for source in sources if isinstance(source, Path))
    return ShareSummary(table, name_of(sources[0]), by, every, [*notes, *more_notes], inputs)


def _keys(frame: pd.DataFrame, by: str | None, time: str | None, grouping: Grouping) -> tuple[pd.DataFrame, str | None]:
    """Return each row's group and period, and the periods' unit."""
    keys = pd.DataFrame(index=pd.RangeIndex(len(frame)))
    if by:
        keys["group"] = _groups(frame[by])
    if not time:
        return keys, None
    found, every = periods(frame[time], grouping.every, grouping.date_format)
    codes, distinct = pd.factorize(found, sort=True)
    names = [*period_names(distinct, every), NONE]
    keys["period"] = pd.Categorical.from_codes(codes % len(names), pd.Index(names))  # a missing date's code is -1
    return keys, every


def _groups(cells: pd.Series) -> pd.Categorical:
    """Order the groups as their ordered categories, by value if all are numbers, or by name. `(none)` comes last."""
    strings = as_strings(cells)
    codes, distinct = pd.factorize(strings)
    names = pd.Series(distinct[~distinct.isin(["", NONE])]).sort_values()
    values = pd.to_numeric(names, errors="coerce")
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered:
        values = names.map(pd.Series(cells.cat.codes.to_numpy()).groupby(strings.to_numpy()).first())
    if values.notna().all():
        names = names[values.sort_values(kind="stable").index]
    return pd.Categorical(distinct.where(distinct != "", NONE), [*names, NONE]).take(codes)
