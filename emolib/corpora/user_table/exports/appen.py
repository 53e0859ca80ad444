"""Appen, once CrowdFlower: its aggregated report has a row for each text, and its full one for each judgement."""

from emolib.corpora.user_table.exports.tool import Export, Tool, has, without
from emolib.tables import Table


def _read(table: Table) -> Export:
    """A question's `_gold` column holds only the answers to the test questions."""
    if has(table, "_tainted"):
        table = without(table, table.frame["_tainted"].str.lower() == "true", "rejected")
    free = [name for name in table.frame if not name.startswith("_") and not name.endswith(("_gold", "confidence"))]
    asked = [name for name in free if has(table, f"{name}:confidence") or has(table, f"{name}_gold")]
    rater = "_worker_id" if has(table, "_worker_id") else None
    return Export(table, free, asked or free, only_answers=bool(asked), rater=rater)


TOOL = Tool("Appen", lambda table: has(table, "_unit_id", "_golden"), _read)
