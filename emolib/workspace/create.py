"""Making a new workspace."""

import shutil
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.files import files_under, write_text
from emolib.base.settings import NONE
from emolib.workspace import git, paths, stamps
from emolib.workspace.editing import blank

PIPELINE_FILES = (
    "dvc.yaml",
    "prefect.yaml",
    "flows",
    "tasks",
    ".dvc/config",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
)

_PACKAGED = Path(__file__).parent / "template"
TEMPLATE = _PACKAGED if _PACKAGED.is_dir() else stamps.LIBRARY.parent
"""A wheel carries the pipeline's files; an editable install has the checkout's."""


def template_files() -> list[Path]:
    return [file.relative_to(TEMPLATE) for name in PIPELINE_FILES for file in files_under(TEMPLATE / name)]


def init(folder: Path) -> None:
    """Lay out a workspace that builds nothing yet, with a first commit. Files already in the folder are left alone."""
    files = template_files()
    if taken := [file for file in (*files, paths.PARAMS, Path(".git")) if (folder / file).exists()]:
        raise EmolibError(f"{folder} already has {taken[0]}. Name a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    git.run("init", cwd=folder)
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(TEMPLATE / file, folder / file)
    made = {
        paths.PARAMS: blank(paths.STAMPS.as_posix()),
        Path(".dvc/.gitignore"): "/config.local\n/tmp\n/cache\n",
        **{
            slot / NONE: "An unused slot in params.yaml names this file.\n"
            for slot in (paths.RAW, paths.LEXICONS, paths.FEATURES, paths.TARGETS, paths.EVALUATIONS)
        },
    }
    for file, text in made.items():
        write_text(folder / file, text)
    stamps.write(folder / paths.STAMPS)
    git.commit("Start an emolib workspace", *map(str, (*files, *made, paths.STAMPS)), cwd=folder)
