"""Mechanical Turk's batch results: a row for each assignment, with `Input.` and `Answer.` columns."""

from emolib.corpora.user_table.exports.tool import Export, Tool, has, respelled, under, with_frame, without
from emolib.corpora.user_table.labels import canonical
from emolib.tables import Table

_FIELDS = ("HITId", "WorkerId", "AssignmentStatus", "Reject", "Input.", "Answer.", "Answer.taskAnswers")
_PACKED = "Answer.taskAnswers"
"""A form of Crowd HTML Elements may put all its answers here, as one object in a list."""


def _recognises(table: Table) -> bool:
    table = respelled(table, *_FIELDS)
    return (has(table, "HITId") or has(table, "WorkerId")) and bool(under(table, "Answer."))


def _read(table: Table) -> Export:
    table = respelled(table, *_FIELDS)
    frame = table.frame
    if _PACKED in frame:
        unpacked = frame[_PACKED].str.strip().str.removeprefix("[").str.removesuffix("]").str.strip()
        table = with_frame(table, frame.assign(**{_PACKED: unpacked})).expanded()
    if "AssignmentStatus" in frame:
        table = without(table, table.frame["AssignmentStatus"].map(canonical) == "rejected", "rejected")
    if "Reject" in frame:  # a requester rejects work by writing the reason here
        table = without(table, table.frame["Reject"].str.strip() != "", "rejected")
    answers = [name for name in under(table, "Answer.") if name not in table.file.fields.values()]
    return Export(
        table,
        under(table, "Input.") or answers,
        answers,
        only_answers=True,
        rater="WorkerId" if "WorkerId" in frame else None,
    )


TOOL = Tool("Mechanical Turk", _recognises, _read)
