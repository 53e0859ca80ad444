"""Label Studio: its JSON of tasks, and its flat CSV, TSV and JSON-MIN, which have a row for each annotation."""

from collections import Counter
from typing import Any

import pandas as pd

from emolib.corpora.user_table.exports.tool import Export, Tool, has, respelled, under, with_frame, without
from emolib.tables import Table
from emolib.tables.nested import parse_cell
from emolib.tables.records import as_text

_UNFIT = "left out as"
_ANNOTATIONS = ("annotations", "completions")
"""Versions before 1.0 had the second name."""
_OWN = ("id", "annotation_id", "annotator", "created_at", "updated_at", "lead_time", "agreement", "was_cancelled")


def _is_tasks(table: Table) -> bool:
    lists = [cell for name in _ANNOTATIONS if name in table.frame for cell in table.frame[name]]
    return bool(under(table, "data.") and lists) and all(cell in ("", "[]") or "result" in cell for cell in lists)


def _read_tasks(table: Table) -> Export:
    """Give each annotation a row, and each of its controls a column. Predictions and drafts are no annotations."""
    cells = table.frame[next(name for name in _ANNOTATIONS if name in table.frame)]
    lines = []
    records = []
    for line, cell in cells.items():
        turns = Counter[str]()
        for annotation in _objects(parse_cell(cell)) or [{}]:
            user = as_text(annotation.get("completed_by"))
            turns[user] += 1  # several people may share one account
            lines.append(line)
            records.append(_answers(annotation) | {"annotator": f"{user} {turns[user]}", _UNFIT: _unfit(annotation)})
    answers = pd.DataFrame(records, lines)
    data = under(table, "data.")
    kept = table.frame.loc[lines, [name for name in ("id", *data, *under(table, "meta.")) if name in table.frame]]
    table = with_frame(table, pd.concat([kept, answers.drop(columns=kept.columns, errors="ignore")], axis=1))
    for reason in ("skipped", "rejected"):
        table = without(table, table.frame[_UNFIT] == reason, reason)
    table = with_frame(table, table.frame.drop(columns=_UNFIT))
    controls = [name for name in answers if name not in ("annotator", _UNFIT)]
    question = None if controls else "no task of this Label Studio export is annotated. Name labels with --label."
    return Export(table, data, controls, only_answers=True, rater="annotator", question=question)


def _unfit(annotation: dict[str, Any]) -> str:
    if annotation.get("was_cancelled") or annotation.get("skipped"):
        return "skipped"
    return "rejected" if annotation.get("last_action") == "rejected" else ""  # by a reviewer


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _answers(annotation: dict[str, Any]) -> dict[str, str]:
    values: dict[str, list[Any]] = {}
    for result in _objects(annotation.get("result")):
        if "from_name" in result:
            values.setdefault(as_text(result["from_name"]), []).append(result.get("value"))
    return {name: _cell(found) for name, found in values.items()}


def _cell(values: list[Any]) -> str:
    """Spell a control's choices, taxonomy leaves, rating or number. What marks a region stays an object."""
    match values:
        case [{"start": _}, *_]:
            pass
        case [{"choices": list(choices)}]:
            return as_text(choices) if choices else ""
        case [{"taxonomy": list(paths)}]:
            return as_text([path[-1] for path in paths if isinstance(path, list) and path])
        case [{"rating": value} | {"number": value} | {"text": [value]}]:
            return as_text(value)
    return as_text(values)


def _read_flat(table: Table) -> Export:
    """Nothing tells a control's column from one of the imported data."""
    table = with_frame(table, table.frame.drop(columns=list(table.file.fields)))
    own = respelled(table, *_OWN).frame
    others = [name for name in own if name not in _OWN]
    frame = own.assign(**{name: _flat_column(own[name]) for name in others})
    if "id" in frame:  # several people may share one account
        frame["annotator"] += " " + frame.groupby(["id", "annotator"]).cumcount().astype("str")
    table = with_frame(table, frame).expanded()
    if "was_cancelled" in frame:
        table = without(table, frame["was_cancelled"].str.lower() == "true", "skipped")
    others += table.file.fields
    return Export(table, others, others, rater="annotator")


def _flat_column(cells: pd.Series) -> pd.Series:
    """A lone choice is written as it is, and any other answer as JSON."""

    def spelled(cell: str) -> str:
        value = parse_cell(cell)
        if isinstance(value, str):
            return cell and as_text([cell])
        return _cell(value if isinstance(value, list) else [value])

    is_control = cells.str.match(r'\[?\{"(?:choices|taxonomy|rating|number)"').any()
    return cells.map(spelled) if is_control else cells


JSON = Tool("Label Studio", _is_tasks, _read_tasks)
FLAT = Tool(
    "Label Studio", lambda table: has(respelled(table, *_OWN), "annotation_id", "annotator", "lead_time"), _read_flat
)
