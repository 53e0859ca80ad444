from typing import Annotated

import typer


def command(name: Annotated[str, typer.Argument(help="A study, an experiment or a corpus.")]) -> None:
    """Take a study or an experiment out of params.yaml, and delete what only it used. inputs/ is never touched."""
    from emolib.workspace import paths, studies

    paths.enter()
    print(f"Removed {', '.join(studies.remove(name))}.")
