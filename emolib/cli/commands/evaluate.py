import json
from pathlib import Path
from typing import Annotated

import typer

from emolib.cli import options, relabelling


def command(
    model: Annotated[str, typer.Argument(help="Any model that `emolib predict` takes.")],
    file: Annotated[Path, typer.Argument(help="Any labelled file that `emolib add` reads.")],
    more: options.More = None,
    against: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Compare with this model, on the same rows.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", "--md", help="Print Markdown.")] = False,
    latex: Annotated[bool, typer.Option("--latex", help="Print LaTeX tables.")] = False,
    mapping: relabelling.Map = None,
    restrict: Annotated[
        bool, typer.Option("--restrict", help="Let a single-label model choose only among the file's labels.")
    ] = False,
    only: Annotated[str | None, typer.Option(metavar="SPLIT", help="Score only train, dev or test rows.")] = None,
    rev: options.Rev = None,
    variant: options.Variant = None,
    against_rev: Annotated[str | None, typer.Option(help="As --rev, for the other model.")] = None,
    against_variant: Annotated[str | None, typer.Option(help="As --variant, for the other model.")] = None,
    text: options.Text = None,
    label: options.Labels = None,
    kind: options.Kind = None,
    id: options.Id = None,
    document: options.Document = None,
    image: options.Image = None,
    split: options.Split = None,
    rater: options.Rater = None,
    language: options.Language = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    delimiter: options.Delimiter = None,
    header: options.Header = None,
    hashtags: options.Hashtags = False,
) -> None:
    """Measure a saved model on a labelled file."""
    import emolib
    from emolib.api.evaluate import evaluate
    from emolib.api.sources import as_source
    from emolib.base.errors import EmolibError

    if as_json + markdown + latex > 1:
        raise EmolibError("Choose one of --json, --markdown and --latex.")
    label = options.extended(label, more)
    columns = options.given(text=text, labels=label, kind=kind, id=id, document=document, image=image, split=split)
    layout = options.given(language=language, sheet=sheet, encoding=encoding, delimiter=delimiter, header=header)
    columns |= options.given(rater=rater)
    renames = relabelling.pairs(mapping)
    source = as_source(file)
    wanted = [(model, variant, rev)]
    if against or against_rev or against_variant:
        wanted.append((against or model, against_variant, against_rev))
    models = [(_title(*each), emolib.load(*each)) for each in wanted]
    result = evaluate(models, source, columns | layout, renames, only, restrict, hashtags)
    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    elif markdown:
        print(result.to_markdown(), end="")
    elif latex:
        print(result.to_latex(), end="")
    else:
        print(result)


def _title(model: str, variant: str | None, rev: str | None) -> str:
    name = Path(model).resolve().name if Path(model).is_dir() else model
    details = ", ".join(filter(None, [variant, rev]))
    return f"{name} ({details})" if details else name
