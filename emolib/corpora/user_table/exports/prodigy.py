"""Prodigy's `db-out`. A task's `label` is only a question, and its `answer` says whether the label is right."""

from dataclasses import replace

import pandas as pd

from emolib.corpora.user_table.exports.tool import Export, Tool, has, joined, objects, under, with_frame, without
from emolib.corpora.user_table.labels import canonical
from emolib.tables import Table
from emolib.tables.nested import parse_cell
from emolib.tables.records import as_text

_RATER = "_annotator_id"
_ONE_QUESTION = (
    "every task of this Prodigy export asks the same question, so the accepted rows have one label. "
    "To learn to tell them from the rejected ones, add --label answer."
)


def _recognises(table: Table) -> bool:
    if "answer" not in table.frame:
        return False
    answers = set(table.frame["answer"].str.strip().str.lower()) - {""}
    return has(table, "_input_hash") or (bool(answers) and answers <= {"accept", "reject", "ignore"})


def _read(table: Table) -> Export:
    frame = table.frame.assign(answer=table.frame["answer"].map(canonical))
    raters = next((frame[name] for name in (_RATER, "_session_id") if name in frame and frame[name].any()), "")
    table = with_frame(table, frame.assign(**{_RATER: raters}))
    table = without(table, ~frame["answer"].isin(["accept", "reject"]), "skipped")
    export = Export(table, ["text"] if "text" in frame else [], only_answers=True, rater=_RATER)
    accepted = without(table, table.frame["answer"] == "reject", "rejected")
    filled = {name: (frame[name] != "").mean() for name in ("accept", "label", "spans") if name in frame}
    cats = under(table, "cats.")
    if "spans" in frame and "_view_id" in frame and frame["_view_id"].str.match("ner|spans").all():
        return replace(export, table=accepted, answers=["spans"])
    if filled.get("accept", 0) > 0.5:  # a choice task's `label` is its heading, or came with the data
        return replace(export, table=_with_option_texts(accepted), answers=["accept"])
    if not filled or (filled.get("label") and frame["label"].nunique() == 1):
        return replace(export, answers=cats, question=None if cats else _ONE_QUESTION)
    if cats:
        return replace(export, table=accepted, answers=cats)
    if filled.get("label") and "text" in frame:
        accepted = without(accepted, _outvoted(table)[accepted.frame.index], "no majority")
        return replace(export, table=joined(accepted, _RATER), answers=["label"])
    return replace(export, table=accepted, answers=list(filled))


def _with_option_texts(table: Table) -> Table:
    """Where options have numbers for ids, their texts are the labels."""

    def spelled(accepted: str, options: str) -> str:
        texts = {as_text(each.get("id")): each.get("text") for each in objects(options)}
        ids = parse_cell(accepted)
        if not isinstance(ids, list) or not all(key.isdecimal() for key in texts):
            return accepted
        return as_text([texts.get(as_text(key)) or key for key in ids])

    if "options" not in table.frame:
        return table
    return with_frame(
        table, table.frame.assign(accept=list(map(spelled, table.frame["accept"], table.frame["options"])))
    )


def _outvoted(table: Table) -> pd.Series:
    """Mark the tasks whose label no more annotators accepted for that text than rejected."""
    frame = table.frame
    return (frame["answer"] == "accept").groupby([frame["text"], frame["label"]]).transform("mean") <= 0.5


TOOL = Tool("Prodigy", _recognises, _read)
