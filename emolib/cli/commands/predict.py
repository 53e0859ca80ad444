import sys
from pathlib import Path
from typing import Annotated

import typer

from emolib.base.imports import without_collection
from emolib.cli import options


def command(
    model: options.Model,
    file: Annotated[
        Path | None, typer.Argument(help="A table or a folder of saved posts. Without it, lines on standard input.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .csv, .tsv, .jsonl, .parquet or .xlsx file.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Let -o replace a file that is no earlier output, or was edited.")
    ] = False,
    text: options.Text = None,
    document: options.Document = None,
    image: options.Image = None,
    rev: options.Rev = None,
    variant: options.Variant = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add the words that drove each prediction.")] = False,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    delimiter: options.Delimiter = None,
    header: options.Header = None,
) -> None:
    """Score texts with a model. It is a ready one, one of your own, or one from Hugging Face."""
    with without_collection():
        from emolib.base.progress import say
        from emolib.base.settings import parse
        from emolib.corpora.user_table.columns import Roles
        from emolib.prediction.bulk import score_file
        from emolib.prediction.inputs import STANDARD_INPUT, InputTable
        from emolib.tables import Layout
        from emolib.workspace.history import models

    layout = parse(Layout, {"sheet": sheet, "encoding": encoding, "delimiter": delimiter, "header": header}, "predict")
    loaded = models.find(model, rev).load(variant)
    if file is None or file == STANDARD_INPUT:
        sys.stdin.reconfigure(encoding=layout.encoding or "utf-8-sig", errors="replace")  # type: ignore[union-attr]
        source = InputTable.lines(sys.stdin)
    else:
        named = Roles(text=text, document=document, image=image)
        source = InputTable.open(file, loaded.card, named, layout)
        by_document = f', in the documents of "{source.document}"' if source.document else ""
        say(f'Scoring the column "{source.text}"{by_document}.')
    score_file(loaded, source, output, explain, force)
