from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    example: Annotated[bool, typer.Option("--example", help="Also write two small files to try things on.")] = False,
) -> None:
    """Make a new workspace. That is a git and DVC folder with the pipeline's files."""
    from emolib.workspace.template.create import init

    init(folder)
    print(f"Made a workspace in {folder}. In it, run `emolib add FILE` or `emolib add starter`, then `dvc repro`.")
    if example:
        from emolib.workspace.template.example import LABELLED, UNLABELLED, write

        write(folder)
        print(f"{LABELLED} and {UNLABELLED} hold model-written, model-labelled sentences to try things on.")
