from typing import Annotated

import typer


def command(name: Annotated[str, typer.Argument(help="A study, an experiment, a corpus or another entry.")]) -> None:
    """Take a study or an experiment out of params.yaml. What only it used is deleted, unless you wrote it."""
    from emolib.workspace import paths
    from emolib.workspace.add import remove

    paths.enter()
    removed = remove.remove(name)
    print(f"Removed {', '.join(removed.experiments or removed.entries)}.")
    if removed.experiments and removed.entries:
        print(f"Also removed what nothing else used: {', '.join(removed.entries)}.")
    for entry in removed.kept:
        print(f"Kept your {entry}, which no experiment uses now. `emolib remove {entry}` takes it out.")
