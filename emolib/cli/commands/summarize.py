import json
from pathlib import Path
from typing import Annotated

import typer

from emolib.cli import options, relabelling


def command(
    scored: Annotated[Path, typer.Argument(help="A table that `emolib predict` wrote.")],
    more: options.More = None,
    by: Annotated[str | None, typer.Option(metavar="COL", help="The column of groups.")] = None,
    time: Annotated[str | None, typer.Option(metavar="COL", help="The column of dates.")] = None,
    every: Annotated[str | None, typer.Option(metavar="UNIT", help="day, week, month, quarter or year.")] = None,
    date_format: Annotated[str | None, typer.Option(help="How the dates are written, such as %d/%m/%Y.")] = None,
    labelled: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A random sample of the rows with their true labels, to correct the shares."),
    ] = None,
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="A table (.csv, .xlsx, .md, .tex, ...), a chart (.svg) or both (.html)."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file that is no earlier summary.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    mapping: relabelling.Map = None,
    text: options.Text = None,
    label: options.Labels = None,
    kind: options.Kind = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    delimiter: options.Delimiter = None,
    header: options.Header = None,
) -> None:
    """Give each emotion's share, by group and over time.

    --text, --label and --kind are about the file of --labelled, and the options after them about SCORED.
    """
    from emolib.api.sources import as_source
    from emolib.api.summarize import Grouping, summarize
    from emolib.base.progress import say
    from emolib.base.settings import parse
    from emolib.reporting.analysis.shares import check_output
    from emolib.tables import Layout

    columns = options.given(text=text, labels=options.extended(label, more), kind=kind)
    layout = options.given(sheet=sheet, encoding=encoding, delimiter=delimiter, header=header)
    source = as_source(scored)
    checked = None if labelled is None else as_source(labelled)
    for path in output or ():
        check_output(tuple(file for file in (source, checked) if isinstance(file, Path)), path, force)
    grouping = Grouping(by, time, every, date_format)
    renames = relabelling.pairs(mapping)
    shares = summarize(source, grouping, checked, columns, renames, parse(Layout, layout, "summarize"))
    for path in output or ():
        shares.save(path, force)
    print(json.dumps(shares.to_dict(), indent=2) if as_json else shares)
    if output:
        say(f"Wrote {', '.join(map(str, output))}.")
