"""The files that a workspace gets from emolib, and bringing them up to date without losing the user's edits."""

import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.files import files_under, read_json, write_json, write_text
from emolib.base.settings import NONE
from emolib.stage_table import STAGES
from emolib.workspace import lock, params, paths
from emolib.workspace.add import provenance
from emolib.workspace.add.pinning import pin
from emolib.workspace.editing import editing
from emolib.workspace.stage import stamps
from emolib.workspace.template import TEMPLATE, migration

NAMES = (
    "dvc.yaml",
    "prefect.yaml",
    "prefect.toml",
    "flows",
    "tasks",
    "plugins/README.md",
    ".dvc/config",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
)
BASE = Path(".emolib/pipeline.json")
"""The files as emolib last gave them, which tells the user's edits from an upgrade's."""
MERGE = ".merge"


@dataclass
class Refreshed:
    updated: list[str] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    """This version no longer has these files, but the user has edited them."""


def current() -> dict[str, str]:
    """Return the installed version's texts, by path."""
    files = (file for name in NAMES for file in files_under(TEMPLATE / name))
    slots = [spec.output for spec in STAGES.values() if spec.placeholder]
    return {
        **{file.relative_to(TEMPLATE).as_posix(): file.read_text("utf-8") for file in files},
        **{(slot / NONE).as_posix(): "An unused slot in params.yaml names this file.\n" for slot in slots},
        **{file.as_posix(): text for file, text in provenance.TEMPLATES.items()},
        ".dvc/.gitignore": "/config.local\n/tmp\n/cache\n",
    }


def refresh() -> Refreshed:
    """Merge the installed version's files into the workspace's, and renew the stamps of the library's code."""
    if Path(params.document().get("code", "")) != paths.CODE:
        raise EmolibError(f"{Path.cwd()} is emolib's own checkout, which `git pull` brings up to date.")
    with lock.editing():
        base = read_json(BASE) if BASE.exists() else {}
        if migration.is_first_release(base):  # before the merge, after which nothing tells the release
            with editing() as document:
                pin(document)
                migration.keep_resnet(document)
        done = _merge_files(base)
        stamps.pin()
        provenance.upgrade()
        with editing() as document:  # adds any new section, and names any key that this version no longer knows
            pin(document)
            return done


def _merge_files(base: dict[str, str]) -> Refreshed:
    new = current()
    done = Refreshed()
    for name in sorted(base.keys() | new.keys()):
        file = Path(name)
        theirs = new.get(name)
        before = base.get(name)
        yours = file.read_text("utf-8-sig", "replace") if file.exists() else None
        if theirs is None:
            if yours == before:
                file.unlink()
                done.removed.append(name)
            elif yours is not None:
                done.left.append(name)
        elif yours in (None, before) and yours != theirs:
            write_text(file, theirs)
            done.updated.append(name)
        elif yours is not None and theirs not in (before, yours):
            text, clean = _merge(name, yours, before or "", theirs)
            write_text(file if clean else Path(name + MERGE), text)
            if clean:
                done.merged.append(name)
        if Path(name + MERGE).exists():
            done.conflicts.append(name)
    write_json(BASE, new)
    return done


def _merge(name: str, yours: str, before: str, theirs: str) -> tuple[str, bool]:
    """Return git's three-way merge, and whether it is free of conflicts. Lists of patterns take both sides' lines."""
    with tempfile.TemporaryDirectory() as folder:
        versions = {"yours": yours, "before": before, "emolib": theirs}
        for label, text in versions.items():
            write_text(Path(folder, label), text)
        both = ["--union"] if name.endswith(("ignore", "attributes")) else []
        done = subprocess.run(["git", "merge-file", "--stdout", *both, *versions], cwd=folder, capture_output=True)
    return done.stdout.decode(), done.returncode == 0
