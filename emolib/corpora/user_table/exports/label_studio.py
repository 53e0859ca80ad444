"""Label Studio: its JSON of tasks, and its flat CSV, TSV and JSON-MIN, which have a row for each annotation."""

from collections import Counter
from typing import Any

import pandas as pd

from emolib.corpora.user_table.exports.tool import Export, Tool, has, objects, respelled, under, with_frame, without
from emolib.tables import Table
from emolib.tables.nested import parse_cell
from emolib.tables.records import as_text

_UNFIT = "left out as"
_STEP = " > "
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
        annotations = objects(cell) or [{}]
        has_truth = any(each.get("ground_truth") and not _unfit(each) for each in annotations)
        for annotation in annotations:
            unfit = _unfit(annotation)
            if has_truth and not unfit and not annotation.get("ground_truth"):
                unfit = "overruled"
            user = as_text(annotation.get("completed_by"))
            turns[user] += 1  # several people may share one account
            lines.append(line)
            records.append(_answers(annotation) | {"annotator": f"{user} {turns[user]}", _UNFIT: unfit})
    answers = pd.DataFrame(records, lines).fillna("").apply(_shortened)
    data = under(table, "data.")
    kept = table.frame.loc[lines, [name for name in ("id", *data, *under(table, "meta.")) if name in table.frame]]
    table = with_frame(table, pd.concat([kept, answers.drop(columns=kept.columns, errors="ignore")], axis=1))
    for reason in ("skipped", "rejected", "overruled"):
        table = without(table, table.frame[_UNFIT] == reason, reason)
    table = with_frame(table, table.frame.drop(columns=_UNFIT))
    controls = [name for name in answers if name not in ("annotator", _UNFIT)]
    question = None if controls else "no task of this Label Studio export is annotated. Name labels with --label."
    return Export(table, data, controls, only_answers=True, rater="annotator", question=question)


def _unfit(annotation: dict[str, Any]) -> str:
    if annotation.get("was_cancelled") or annotation.get("skipped"):
        return "skipped"
    if action := annotation.get("last_action"):
        return "rejected" if action == "rejected" else ""
    reviews = sorted(objects(annotation.get("reviews")), key=lambda review: as_text(review.get("created_at")))
    return "rejected" if reviews and reviews[-1].get("accepted") is False else ""


def _answers(annotation: dict[str, Any]) -> dict[str, str]:
    values: dict[str, list[Any]] = {}
    for result in objects(annotation.get("result")):
        if "from_name" in result:
            values.setdefault(as_text(result["from_name"]), []).append(result.get("value"))
    return {name: _cell(found) for name, found in values.items()}


def _cell(values: list[Any]) -> str:
    """Spell a control's choices, taxonomy paths, rating or number. What marks a region stays an object."""
    match values:
        case [{"start": _}, *_]:
            pass
        case [{"choices": list(choices)} | {"taxonomy": list(choices)}]:
            paths = [choice if isinstance(choice, list) else [choice] for choice in choices]
            return as_text([_STEP.join(map(as_text, path)) for path in paths]) if paths else ""
        case [{"rating": value} | {"number": value} | {"text": [value]}]:
            return as_text(value)
    return as_text(values)


def _shortened(cells: pd.Series) -> pd.Series:
    """Name a taxonomy's paths by their leaves, unless two of them end alike."""
    lists = {cell: parse_cell(cell) for cell in cells.unique() if cell.startswith('["')}
    leaves = {path: as_text(path).rpartition(_STEP)[2] for paths in lists.values() for path in map(as_text, paths)}
    uses = Counter(leaves.values())
    names = {path: leaf if uses[leaf] == 1 else path for path, leaf in leaves.items()}
    spelled = {cell: as_text([names[as_text(path)] for path in paths]) for cell, paths in lists.items()}
    return cells.map(lambda cell: spelled.get(cell, cell))


def _is_flat(table: Table) -> bool:
    """Early versions wrote none of their own columns, so that only a list of choices gives them away."""
    has_choices = any(table.frame[name].str.match(r'\{"choices": ?\["').any() for name in table.frame)
    return has_choices or has(respelled(table, *_OWN), "annotation_id", "annotator", "lead_time")


def _read_flat(table: Table) -> Export:
    """Nothing tells a control's column from one of the imported data."""
    table = with_frame(table, table.frame.drop(columns=list(table.file.fields)))
    own = respelled(table, *_OWN).frame
    others = [name for name in own if name not in _OWN]
    frame = own.assign(**{name: _flat_column(own[name]) for name in others})
    if {"id", "annotator"} <= set(frame):  # several people may share one account
        frame["annotator"] += " " + frame.groupby(["id", "annotator"]).cumcount().astype("str")
    table = with_frame(table, frame).expanded()
    if "was_cancelled" in frame:
        table = without(table, frame["was_cancelled"].str.lower() == "true", "skipped")
    others += table.file.fields
    return Export(table, others, others, rater="annotator" if "annotator" in frame else None)


def _flat_column(cells: pd.Series) -> pd.Series:
    """A lone choice is written as it is, and any other answer as JSON."""

    def spelled(cell: str) -> str:
        value = parse_cell(cell)
        if isinstance(value, str):
            return cell and as_text([cell])
        return _cell(value if isinstance(value, list) else [value])

    is_control = cells.str.match(r'\[?\{"(?:choices|taxonomy|rating|number)"').any()
    return _shortened(cells.map(spelled)) if is_control else cells


JSON = Tool("Label Studio", _is_tasks, _read_tasks)
FLAT = Tool("Label Studio", _is_flat, _read_flat)
