"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _option(help: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


Text = Annotated[str | None, _option("The column of texts: a name, or a number from 1.", "COL")]
Labels = Annotated[list[str] | None, _option("The columns of labels or scores.", "COL ...")]
Kind = Annotated[str | None, _option("single, multi, distribution, regression or mixed.")]
Id = Annotated[str | None, typer.Option("--id", help="The column of ids, which must be unique.", metavar="COL")]
Document = Annotated[str | None, _option("The column that says which rows belong together, in order.", "COL")]
Image = Annotated[str | None, _option("The column of image files, relative to the table.", "COL")]
Split = Annotated[str | None, _option("The column that says train, dev or test.", "COL")]
Rater = Annotated[str | None, _option("The column that says who labelled a row. A text's ratings are merged.", "COL")]
Dev = Annotated[Path | None, _option("A file of validation rows, with the same columns.", "FILE")]
Test = Annotated[Path | None, _option("A file of test rows, with the same columns.", "FILE")]
Language = Annotated[str | None, _option("The texts' language, such as en or zh.", "CODE")]
Sheet = Annotated[str | None, _option("The workbook's sheet: a name, or a number from 1.")]
Encoding = Annotated[str | None, _option("Such as utf-8, utf-16, cp1252 or gb18030.")]
Delimiter = Annotated[str | None, _option("One character, or tab; '' for one text a line.")]
Header = Annotated[bool | None, _option("Whether the first row names the columns.")]
Model = Annotated[
    str, typer.Argument(help="A ready model such as emotions-en, an experiment, a model's folder, or hf:OWNER/NAME.")
]
Rev = Annotated[str | None, _option("Use the model of this git commit, tag or branch.")]
Variant = Annotated[str | None, _option("Another saved variant of the model, such as `student`.")]
Hashtags = Annotated[bool, typer.Option("--hashtags", help="Label the texts by their emotion hashtags.")]


More = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")]


def extended(values: list[str] | None, more: list[str] | None) -> list[str]:
    """Return the values of `--label V A D`, of which the parser sees the last two as arguments."""
    if more and not values:
        raise typer.BadParameter(f"Unexpected argument {more[0]}. Name one file; put a name with spaces in quotes.")
    return [*(values or ()), *(more or ())]


def given(**options: Any) -> dict[str, Any]:
    """Return those that the user set."""
    return {name: value for name, value in options.items() if value is not None and value != []}
