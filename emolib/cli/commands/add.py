from pathlib import Path
from typing import Annotated

import typer

from emolib.cli import options


def command(
    what: Annotated[
        str,
        typer.Argument(metavar="FILE|NAME", help="Your table or folder of saved posts, or a study or an experiment."),
    ],
    more: options.More = None,
    name: Annotated[str | None, typer.Option(help="The corpus's name. By default, the file's.")] = None,
    method: Annotated[list[str] | None, typer.Option(help="The methods to add, instead of the usual two.")] = None,
    enhance: Annotated[
        str | None,
        typer.Option(
            metavar="ENHANCER[:LEXICON]",
            help="Turn the labels into distributions, with ewlle, lle, mwle, distilled, ready or smoothing. "
            "The first two take a lexicon's name or your own file, as in ewlle:words.csv.",
        ),
    ] = None,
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
) -> None:
    """Add your own data, a study or an experiment to params.yaml."""
    from emolib.cli import describe
    from emolib.corpora.inspection import Request
    from emolib.methods import METHODS
    from emolib.studies import catalog
    from emolib.workspace import paths
    from emolib.workspace.add import own_data
    from emolib.workspace.add.enhancing import Enhancement

    methods = [word for word in more or () if method and word in METHODS.names()]
    label = options.extended(label, [word for word in more or () if word not in methods])
    columns = options.given(text=text, labels=label, kind=kind, id=id, document=document, image=image, split=split)
    columns |= options.given(rater=rater)
    layout = options.given(language=language, sheet=sheet, encoding=encoding, delimiter=delimiter, header=header)
    path, ready = Path(what).expanduser(), what in (*catalog.studies(), *catalog.entries()["experiments"])
    if ready or not path.exists():
        catalog.experiments(what)  # refuses a name that is nothing at all
        if columns or layout or name or method or dev or test or hashtags or enhance:
            raise typer.BadParameter(f"{what} is ready-made and takes no options. For a file, write ./{what}.")
        paths.enter()
        return _add_ready_made(what)
    request = Request(path, columns | layout, dev, test, hashtags).map(Path.absolute)
    enhancement = None if enhance is None else Enhancement.parse(enhance)
    paths.enter()
    with describe.help_without_labels(path):
        added = own_data.add(request, name, options.extended(method, methods), enhancement)
    print(*describe.as_lines(added.inspection), sep="\n")
    print(f"\nThe data is under DVC in {added.folder.as_posix()}. To correct how it is read, edit params.yaml.")
    for copy in added.kept_copies:
        print(f"Kept your edits to {copy.as_posix()}. To use the original instead, move that copy away and add again.")
    if enhancement:
        table = paths.TARGETS / added.name / f"{enhancement.enhancer}.csv"
        print(*added.notes, f"The build writes the distributions to {table.as_posix()}.", sep="\n")
    if added.removed:
        print(f"Removed {', '.join(added.removed)}, which does not suit these labels.")
    _say_next(added.experiments)


def _add_ready_made(name: str) -> None:
    from emolib.workspace.add import studies

    added = studies.add(name)
    for entry in added.kept:
        print(f"Kept your {entry}, which differs from the ready-made entry.")
    for experiment, sources in added.lacking.items():
        instead = f" {added.instead[experiment]} takes its place." if experiment in added.instead else ""
        print(f"{experiment} lacks {', '.join(source.name for source in sources)}.{instead}")
    for source in dict.fromkeys(source for sources in added.lacking.values() for source in sources):
        print(source.how_to_get())
    if not added.experiments:
        raise typer.Exit(1)
    _say_next(added.experiments)


def _say_next(experiments: list[str]) -> None:
    print(f"params.yaml lists {', '.join(experiments)}.\nBuild with `dvc repro` or `emolib run`.")
