"""Qualtrics: below the header come the questions' wording and, except in a workbook, a row of import ids."""

import re
from itertools import pairwise

from emolib.corpora.user_table.exports.tool import Export, Tool, first_rows, with_frame, with_header, without
from emolib.tables import Table, TableFile
from emolib.tables.names import words

_OWN = words(
    "StartDate EndDate Status IPAddress Progress Finished RecordedDate ResponseId ResponseID ResponseSet "
    "RecipientLastName RecipientFirstName RecipientEmail ExternalReference ExternalDataReference LocationLatitude "
    "LocationLongitude LocationAccuracy DistributionChannel UserLanguage Name EmailAddress"
) | {"Duration (in seconds)"}
_TELLING = words("ResponseId ResponseID RecordedDate DistributionChannel IPAddress") | {"Duration (in seconds)"}
_UNANSWERED = "-99"
"""On request, this stands for a question that was seen but not answered."""
_UNFIT = {
    "preview": ("Survey Preview", "Survey Test", "Offline Survey Preview", "1", "2", "17"),
    "spam": ("Spam", "Survey Preview Spam", "Imported Spam", "8", "9", "12"),
}
"""These are the values of `Status`, in an export of choice text and in one of numbers."""


def _header(file: TableFile) -> tuple[list[str], int, int] | None:
    """Return the columns' names, the row where the header starts, and its number of rows."""
    rows = first_rows(file)
    for i, row in enumerate(rows):
        if i and sum(cell[2:10] == "ImportId" for cell in row) > len(row) / 2:
            start = max(0, i - 2)
            return rows[start], start, i + 1 - start
    for i, (names, below) in enumerate(pairwise(rows)):
        if names[:2] == ["V1", "V2"] and "ResponseID" in below:  # the legacy format names its own columns below
            legacy = {name: wording for name, wording in zip(names, below, strict=False) if wording in _OWN}
            return [legacy.get(name, name) for name in names], i, 2
        own = {name: cell for name, cell in zip(names, below, strict=False) if name in _OWN}
        if "Response ID" in own.values() or "Start Date" in own.values():
            return names, i, 2
        if _TELLING.intersection(own) and len(own) > 2:  # unlike a response, wording in any language has no numbers
            is_response = any(re.search(r"\d|^R_", cell) for cell in own.values())
            return names, i, 1 if is_response else 2
    return None


def _reopen(file: TableFile) -> TableFile:
    header = _header(file)
    return with_header(file, *header) if header else file


def _read(table: Table) -> Export:
    if "DistributionChannel" in table.frame:  # which, unlike the status, is never translated
        table = without(table, table.frame["DistributionChannel"].isin(["preview", "test"]), "preview")
    for reason, statuses in _UNFIT.items() if "Status" in table.frame else ():
        table = without(table, table.frame["Status"].isin(statuses), reason)
    questions = [name for name in table.frame if name not in _OWN]
    return Export(with_frame(table, table.frame.replace(_UNANSWERED, "")), questions, questions)


TOOL = Tool("Qualtrics", lambda table: bool(_header(table.file)), _read, _reopen)
