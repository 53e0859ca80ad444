"""Toloka's results: a row for each answer, with `INPUT:` and `OUTPUT:` columns."""

from emolib.corpora.user_table.exports.tool import Export, Tool, has, under, without
from emolib.tables import Table

_STATUS = "ASSIGNMENT:status"
_RATER = "ASSIGNMENT:worker_id"


def _read(table: Table) -> Export:
    if has(table, _STATUS):
        table = without(table, table.frame[_STATUS] == "REJECTED", "rejected")
    rater = _RATER if has(table, _RATER) else None
    return Export(table, under(table, "INPUT:"), under(table, "OUTPUT:"), only_answers=True, rater=rater)


TOOL = Tool("Toloka", lambda table: bool(under(table, "INPUT:") and under(table, "OUTPUT:")), _read)
