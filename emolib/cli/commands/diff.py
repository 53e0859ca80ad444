from typing import Annotated

import typer

MinDrop = Annotated[
    float, typer.Option(min=0, help="The least drop in a headline metric that counts as a regression, such as 0.01.")
]


def command(
    old: Annotated[
        str | None, typer.Argument(help="`accepted` or a git revision. By default HEAD, or the version before.")
    ] = None,
    new: Annotated[str | None, typer.Argument(help="A git revision. By default the working tree.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", "--md", help="Print Markdown, for a pull request.")] = False,
    quote: Annotated[bool, typer.Option("--quote", help="Quote rows' texts in Markdown, instead of ids.")] = False,
    examples: Annotated[int, typer.Option(min=0, help="How many of the rows that turned to show.")] = 5,
    resamples: Annotated[int, typer.Option(min=100, help="How many bootstrap resamples to draw.")] = 1000,
    fail_on_regression: Annotated[
        bool, typer.Option("--fail-on-regression", help="Exit with 1 if the gate would refuse the new version.")
    ] = False,
    min_drop: MinDrop = 0.0,
) -> None:
    """Compare two versions. It shows what changed in data and metrics, and whether that is noise."""
    from emolib.base.errors import EmolibError
    from emolib.reporting.diff import as_markdown, show
    from emolib.workspace import paths
    from emolib.workspace.add import provenance
    from emolib.workspace.history import gate, versions
    from emolib.workspace.history.diff import stale_stages

    if as_json and markdown:
        raise EmolibError("Choose one of --json and --markdown.")
    paths.enter()
    diff = gate.compare_with_best(*versions.choose(old, new), resamples, examples)
    if new is None:
        edited = dict.fromkeys(provenance.changed_originals().values())
        notes = [f"{file} has changed since it was taken in. Run `dvc repro`." for file in edited]
        diff = diff.model_copy(update={"stale": stale_stages(), "notes": [*notes, *diff.notes]})
    if as_json:
        print(diff.model_dump_json(indent=2))
    elif markdown:
        print(as_markdown(diff, quote), end="")
    else:
        show(diff)
    if fail_on_regression and (regressions := diff.regressions(min_drop)):
        raise EmolibError("\n".join(regressions))
