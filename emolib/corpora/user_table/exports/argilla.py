"""Argilla's flat records: a question has a list of `.responses`, or before version 2 an `annotation`."""

from itertools import chain, repeat
from typing import Any

import pandas as pd

from emolib.corpora.user_table.exports.tool import Export, Tool, has, with_frame, without
from emolib.tables import Table
from emolib.tables.nested import parse_cell
from emolib.tables.records import as_text

_STATUS = "response status"
_EARLY_STATUSES = {"Default", "Edited", "Discarded", "Validated"}


def _questions(table: Table) -> list[str]:
    return [name for name in table.frame if name.endswith(".responses") and has(table, f"{name}.users")]


def _is_early(table: Table) -> bool:
    return has(table, "annotation", "status") and set(table.frame["status"]) <= _EARLY_STATUSES


def _read_early(table: Table) -> Export:
    table = without(table, table.frame["status"] == "Discarded", "skipped")
    return Export(table, answers=["annotation"], only_answers=True)


def _read(table: Table) -> Export:
    """Give each user's responses to a record a row. A model's suggestions are no responses."""
    questions = _questions(table)
    lines = []
    answers = []
    for line, record in table.frame.iterrows():
        users: dict[str, dict[str, str]] = {}
        for name in questions:
            statuses = _items(record.get(f"{name}.status", ""))
            given = zip(_items(record[f"{name}.users"]), _items(record[name]), strict=False)
            for (user, value), status in zip(given, chain(statuses, repeat("submitted")), strict=False):
                users.setdefault(as_text(user), {_STATUS: as_text(status)})[name] = as_text(value)
        for user, values in (users or {"": {_STATUS: "submitted"}}).items():
            lines.append(line)
            answers.append(values | {"annotator": user})
    frame = pd.DataFrame(answers, lines, [*questions, _STATUS, "annotator"])
    fields = [name for name in table.frame if name not in frame and ".responses." not in name]
    table = with_frame(table, pd.concat([table.frame.loc[lines, fields], frame], axis=1))
    table = without(table, table.frame[_STATUS] != "submitted", "skipped")
    return Export(table, fields, questions, only_answers=True, rater="annotator")


def _items(cell: str) -> list[Any]:
    items = parse_cell(cell)
    return items if isinstance(items, list) else []


EARLY = Tool("Argilla", _is_early, _read_early)
TOOL = Tool("Argilla", lambda table: bool(_questions(table)), _read)
