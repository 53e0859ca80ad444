"""What `emolib summarize` gives back, and the files that it writes."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import atomic
from emolib.prediction.overwriting import Output
from emolib.reporting.analysis import share_charts
from emolib.reporting.analysis.document import Document, Grid
from emolib.reporting.formatting import counted
from emolib.tables.writers import Heading, write_table

TITLE = "Share of each emotion"
TABLES = (".csv", ".tsv", ".jsonl", ".parquet", ".xlsx")
DOCUMENTS = (".html", ".svg", ".md", ".tex", ".json")
SHOWN = 150
"""A terminal and a notebook show about this many rows."""
_TYPES = {"f": "float64", "i": "int64"}


@dataclass(frozen=True, repr=False)
class ShareSummary:
    """Each emotion's share of some scored rows. It prints as text, and a notebook shows its chart and table.

    Attributes:
        table: A row for each `group`, `period` and `emotion`, after those for all rows, which are named `(all)`. It
            has the `share`, the `low` and `high` end of its 95% interval and the number of `rows`. Corrected shares
            also have the number of `checked` rows, and the `model_share` that counting predictions gives.
        notes: What a reader of the figures should know.

    Example:
        >>> shares = emolib.summarize(scored, by="brand", labelled=checked)
        >>> shares.table.pivot(index="group", columns="emotion", values="share")
        >>> shares.save("shares.svg")
    """

    table: pd.DataFrame
    source: str
    by: str | None
    every: str | None
    notes: list[str]
    inputs: tuple[Path, ...] = ()

    @property
    def corrected(self) -> bool:
        """This says whether checked rows have corrected the shares. If not, they are the model's."""
        return "checked" in self.table

    def to_dict(self) -> dict[str, Any]:
        """Return what `emolib summarize --json` prints."""
        return {
            "title": self._title,
            "rows": int(self.table["rows"].iloc[0]),
            "corrected": self.corrected,
            "by": self.by,
            "every": self.every,
            "notes": [self._lead, *self.notes],
            "shares": self.table.round(6).to_dict("records"),
        }

    def to_markdown(self) -> str:
        """Return the table and its notes as Markdown."""
        return self._document().as_markdown()

    def to_latex(self) -> str:
        """Return the table as LaTeX, for the package booktabs."""
        return self._document().as_latex()

    def to_html(self) -> str:
        """Return a whole page with the chart and the table, which has no script and loads nothing."""
        return self._illustrated(self._document()).as_html(page=True)

    def to_svg(self) -> str:
        """Return the chart, with a caption that says what the shares are."""
        panels, notes = share_charts.charts(self.table, self.every)
        return share_charts.sheet(self._title, panels, [self._lead, *self.notes, *notes])

    def save(self, path: str | Path, force: bool = False) -> None:
        """Write a file, of the kind that its name ends in.

        Args:
            path: .csv, .tsv, .jsonl, .parquet and .xlsx get `table`; .md, .tex and .json get it with its notes; .svg
                gets the chart, and .html all of these.
            force: Whether to replace a file that is no earlier summary, or was edited. An input is never replaced.
        """
        path = Path(path).expanduser()
        output = check_output(self.inputs, path, force)
        if path.suffix.lower() in TABLES:
            table = self.table.round(6)
            heading = Heading(list(table), lambda: [_TYPES.get(kind.kind, "string") for kind in table.dtypes])
            write_table(path, heading, [[column.tolist() for _, column in table.items()]], output.claim)
            return
        forms = {".html": self.to_html, ".svg": self.to_svg, ".md": self.to_markdown, ".tex": self.to_latex}
        text = forms.get(path.suffix.lower(), lambda: json.dumps(self.to_dict(), indent=2) + "\n")()
        with atomic(path.resolve()) as partial:
            partial.write_text(text, encoding="utf-8", newline="\n")
            output.claim(partial)

    def __repr__(self) -> str:
        return self._document(SHOWN).as_text()

    def _repr_html_(self) -> str:
        return self._illustrated(self._document(SHOWN)).as_html()

    @property
    def _title(self) -> str:
        keys = " and ".join(filter(None, [self.by, self.every]))
        return f"{TITLE}, by {keys}" if keys else TITLE

    @property
    def _lead(self) -> str:
        rows = f"{TITLE} among {counted(int(self.table['rows'].iloc[0]), 'row')} of {self.source}"
        if self.corrected:
            checked = counted(int(self.table["checked"].iloc[0]), "checked row")
            return f"{rows}, corrected with {checked}. The 95% intervals hold if those are a random sample."
        return (
            f"{rows}. These shares are the model's: they count its predictions, and may be far from the truth. The 95% "
            "intervals leave its errors out. To correct them, label a random sample of rows and give it as --labelled."
        )

    def _document(self, most: int | None = None) -> Document:
        table = self.table
        notes = list(self.notes)
        if most is not None and len(table) > most:
            labels = table["emotion"].nunique()
            table = table.iloc[: max(most // labels, 1) * labels]
            notes.append(f"These are the first {len(table):,} of {len(self.table):,} shares. A saved file has all.")
        names = {"group": self.by or "", "period": self.every or "", "emotion": "emotion"}
        columns = [(heading, table[name]) for name, heading in names.items() if name in table]
        text_columns = len(columns)
        columns.append(("share" if self.corrected else "model's share", _percent(table["share"])))
        columns.append(("95% interval", _percent(table["low"]) + " to " + _percent(table["high"])))
        if self.corrected:
            columns.append(("model's share", _percent(table["model_share"])))
        columns += [(name, table[name].map("{:,}".format)) for name in ("rows", "checked") if name in table]
        rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
        grid = Grid(self._title, [heading for heading, _ in columns], rows, text_columns)
        return Document(self._title, [self._lead], [grid], notes)

    def _illustrated(self, document: Document) -> Document:
        panels, notes = share_charts.charts(self.table, self.every)
        return replace(document, charts=panels, notes=[*document.notes, *notes])


def check_output(inputs: tuple[Path, ...], path: Path, force: bool) -> Output:
    """Refuse a name of no known kind, and one whose file is an input, no earlier summary, or an edited one."""
    if path.suffix.lower() not in (*TABLES, *DOCUMENTS) or path.is_dir():
        raise EmolibError(f"{path}: the output must be a file whose name ends in {', '.join(TABLES + DOCUMENTS)}.")
    output = Output(path, "summary", inputs, force)
    output.check()
    return output


def _percent(shares: pd.Series) -> pd.Series:
    return shares.map("{:.1%}".format)
