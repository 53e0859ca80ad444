from typing import Annotated

import typer


def command(name: Annotated[str, typer.Argument(help="A study, an experiment or a corpus.")]) -> None:
    """Take a study or an experiment out of params.yaml. What only it used is deleted, but nothing in inputs/."""
    from emolib.workspace import paths, studies

    paths.enter()
    print(f"Removed {', '.join(studies.remove(name))}.")
