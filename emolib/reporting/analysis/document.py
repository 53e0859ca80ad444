"""A few paragraphs and tables, in each form that a reader may want. Users' text stays text in all of them."""

import re
import textwrap
from dataclasses import dataclass, field

from markupsafe import Markup
from rich.cells import cell_len

from emolib.reporting import markdown
from emolib.reporting.templating import fill

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # after a line break they would be its arguments
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "–": "--", "╲": "/"}
)


def plain(text: str) -> str:
    """Return a text on one line, without the characters that a terminal obeys or XML refuses."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


@dataclass(frozen=True)
class Grid:
    """A table whose cells are written out already."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    """The columns after these hold numbers."""

    @property
    def lines(self) -> list[list[str]]:
        return [[plain(cell) for cell in row] for row in (self.columns, *self.rows)]

    def as_text(self) -> str:
        lines = self.lines
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

        def padded(cell: str, column: int) -> str:
            gap = " " * (widths[column] - cell_len(cell))
            return cell + gap if column < self.text_columns else gap + cell

        rows = ("  ".join(padded(cell, i) for i, cell in enumerate(line)).rstrip() for line in lines)
        return "\n".join([plain(self.title), *(f"  {row}" for row in rows)])

    def as_markdown(self) -> str:
        columns, *rows = self.lines
        grid = markdown.grid(columns, ([markdown.escape(cell) for cell in row] for row in rows), self.text_columns)
        return markdown.blocks(f"**{markdown.escape(plain(self.title))}**", grid)

    def as_latex(self) -> str:
        heading, *rows = (" & ".join(cell.translate(_LATEX) for cell in line) + r" \\" for line in self.lines)
        alignment = "l" * self.text_columns + "r" * (len(self.columns) - self.text_columns)
        return "\n".join(
            [
                r"\begin{table}",
                r"\centering",
                rf"\caption{{{plain(self.title).translate(_LATEX)}}}",
                rf"\begin{{tabular}}{{{alignment}}}",
                r"\toprule",
                heading,
                r"\midrule",
                *rows,
                r"\bottomrule",
                r"\end{tabular}",
                r"\end{table}",
            ]
        )


@dataclass(frozen=True)
class Document:
    title: str
    lead: list[str]
    """These paragraphs stand above the tables."""
    grids: list[Grid]
    notes: list[str]
    charts: list[Markup] = field(default_factory=list)
    """Only HTML shows these."""

    def as_text(self) -> str:
        lead, notes = ("\n".join(textwrap.fill(plain(line), 118) for line in part) for part in (self.lead, self.notes))
        return markdown.blocks(lead, *(grid.as_text() for grid in self.grids), notes)

    def as_markdown(self) -> str:
        lead, notes = ([markdown.escape(plain(line)) for line in part] for part in (self.lead, self.notes))
        return markdown.blocks(*lead, *(grid.as_markdown() for grid in self.grids), *notes) + "\n"

    def as_latex(self) -> str:
        """The tables need the package booktabs. The paragraphs become comments."""
        comments = "\n".join(f"% {plain(line)}" for line in (*self.lead, *self.notes, r"Needs \usepackage{booktabs}."))
        return markdown.blocks(comments, *(grid.as_latex() for grid in self.grids)) + "\n"

    def as_html(self, page: bool = False) -> str:
        """Return a fragment for a notebook, or a whole page with no script and nothing to load."""
        return fill("analysis_page.html" if page else "analysis.html", document=self, plain=plain)
