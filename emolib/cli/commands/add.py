from typing import Annotated

import typer


def command(
    name: Annotated[str, typer.Argument(help="A study or a ready-made experiment; see `emolib list`.")],
) -> None:
    """Add a study or an experiment to params.yaml."""
    from emolib.workspace import paths, studies

    paths.enter()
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
    print(f"params.yaml lists {', '.join(added.experiments)}.\nBuild with `dvc repro` or `emolib run`.")
