import json
from pathlib import Path
from typing import Annotated

import typer

from emolib.cli import options


def command(
    file: Annotated[Path, typer.Argument(help="A table, or a folder of classes or of saved posts.")],
    more: options.More = None,
    text: options.Text = None,
    label: options.Labels = None,
    kind: options.Kind = None,
    id: options.Id = None,
    document: options.Document = None,
    image: options.Image = None,
    split: options.Split = None,
    rater: options.Rater = None,
    dev: options.Dev = None,
    test: options.Test = None,
    language: options.Language = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    delimiter: options.Delimiter = None,
    header: options.Header = None,
    hashtags: options.Hashtags = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show how a file is read, and its audit. It needs no workspace."""
    from emolib.cli import describe
    from emolib.corpora.inspection import Request, inspect

    label = options.extended(label, more)
    columns = options.given(text=text, labels=label, kind=kind, id=id, document=document, image=image, split=split)
    columns |= options.given(rater=rater)
    layout = options.given(language=language, sheet=sheet, encoding=encoding, delimiter=delimiter, header=header)
    with describe.help_without_labels(file):
        found = inspect(Request(file, columns | layout, dev, test, hashtags))
    if as_json:
        print(json.dumps(describe.as_json(found), indent=2))
    else:
        print(*describe.as_lines(found), *filter(None, [found.problem]), sep="\n")
