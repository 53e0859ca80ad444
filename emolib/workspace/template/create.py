"""Making a new workspace."""

from contextlib import chdir
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.files import write_json, write_text
from emolib.workspace import git, paths
from emolib.workspace.editing import blank
from emolib.workspace.stage import stamps
from emolib.workspace.template import pipeline_files


def init(folder: Path) -> None:
    """Lay out a workspace that builds nothing yet, with a first commit. Files already in the folder are left alone."""
    given = pipeline_files.current()
    files = given | {paths.PARAMS.as_posix(): blank(paths.CODE.as_posix())}
    if taken := [name for name in (*files, ".git") if (folder / name).exists()]:
        raise EmolibError(f"{folder} already has {taken[0]}. Name a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    git.run("init", cwd=folder)
    for name, text in files.items():
        write_text(folder / name, text)
    write_json(folder / pipeline_files.BASE, given)
    with chdir(folder):
        stamps.pin()
    noted = (path.as_posix() for path in (pipeline_files.BASE, paths.CODE, paths.STAMPS))
    git.commit("Start an emolib workspace", *files, *noted, cwd=folder)
