from typing import Annotated

import typer


def command(
    rev: Annotated[str | None, typer.Argument(help="A git revision. By default the version that is built.")] = None,
) -> None:
    """Accept a version. That takes one that the gate refused, or goes back to an earlier one."""
    from emolib.workspace import lock, paths
    from emolib.workspace.run import recording

    paths.enter()
    with lock.held():
        commit = recording.accept(rev)
    print(f"Accepted {commit}: `--rev accepted` gives its models. `git push` takes that to other clones.")
