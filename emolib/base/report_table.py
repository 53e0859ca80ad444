"""Tables and plots as data. Any stage may make them, and the report draws them without knowing their subject."""

from typing import Literal

from emolib.base.settings import Settings


class ReportTable(Settings):
    """A table whose first column names its rows, and how to show it.

    Those of experiments and targets are published in run records, so they never hold corpus text.
    """

    title: str
    columns: list[str]
    rows: list[list[str | int | float | None]]
    show: Literal["table", "bars", "heatmap"] = "table"
    note: str = ""
