"""Where each copy in inputs/ came from, and whether that original has changed since.

Every `dvc repro` asks, so this module imports nothing heavy.
"""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from emolib.base.files import digest, read_json, write_json, write_text
from emolib.workspace import lock, paths
from emolib.workspace.add.file_stability import signature

FILE = Path(".emolib/originals.json")
"""Git ignores it, since its paths mean something only on this machine."""
POSTS = "posts"
TABLES = {"train": "file", "dev": "dev", "test": "test"}
"""The option that names each split's file."""

STAGE = "take_in@originals"
SWITCH = Path(".emolib/take_in/switch.yaml")
MARKER = Path(".emolib/take_in/marker")
_SWITCH_TEXT = "# `emolib add FILE` turns on the stage that takes in new versions of added files.\ntake_in: [{}]\n"
TEMPLATES = {
    SWITCH: _SWITCH_TEXT.format(""),
    MARKER: "`take_in` gives this file and `ingest` needs it, so DVC runs them in that order. It never changes.\n",
}


@dataclass(frozen=True)
class Original:
    path: Path
    """The path is absolute, and its links are not resolved, so that a link may be repointed."""
    versions: list[str]
    """This has the fingerprint of each version that was taken in, the latest last."""
    root: Path | None = None
    """The workspace lay here at the time."""
    stamp: str = ""
    """While the latest version keeps this stamp, it need not be read again."""
    copies: list[str] = field(default_factory=list)
    """A folder's copy differs from its original, so this has the hash of each copy that was made."""
    images: list[str] | None = None
    """A table names these images, relative to its folder. None says that they have not been listed."""
    images_stamp: str = ""
    image_versions: dict[str, list[str]] = field(default_factory=dict)
    """For each image's copy, this has the hash of each version that was taken in, the latest last."""

    def is_newer(self) -> bool:
        if not self.path.exists() or (self.path.is_file() and stamp([self.path]) == self.stamp):
            return False
        return fingerprint(self.path) != self.versions[-1]

    @property
    def location(self) -> Path:
        """This is where the user keeps the original now: beside a workspace that was moved, or where it was."""
        return self.twin() or self.path

    def has_new_images(self) -> bool:
        if not self.images or not self.path.exists():
            return False
        folder = self.path.resolve().parent
        return stamp(folder / image for image in self.images) != self.images_stamp

    def twin(self) -> Path | None:
        """In a workspace that was copied or moved, return the file that lies where the original did, seen from it."""
        old_root = self.root or next((folder for folder in self.path.parents if (folder / FILE).is_file()), None)
        if old_root is None or old_root == _root() or old_root.anchor != self.path.anchor:
            return None
        twin = Path(os.path.normpath(_root() / os.path.relpath(self.path, old_root)))
        return twin if twin != self.path and twin.exists() else None


def absolute(path: Path) -> Path:
    """Make a path absolute, resolving only those links that a `..` leads back out of."""
    parts = path.absolute().parts
    last = max((i for i, part in enumerate(parts) if part == ".."), default=0)
    return Path(*parts[: last + 1]).resolve().joinpath(*parts[last + 1 :])


def fingerprint(path: Path) -> str:
    """A folder's images are too many to read on every run, so their sizes and times stand for them."""
    if path.is_file():
        return digest(path)
    return hashlib.sha256(repr(signature(path.resolve())).encode()).hexdigest()


def stamp(files: Iterable[Path]) -> str:
    """Hash what the file system changes whenever one of the files is written, replaced or removed."""
    stats = [file.stat() if file.is_file() else None for file in files]
    facts = [stat and (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _root() -> Path:
    return paths.root().absolute()


def _stored() -> dict[str, Any]:
    file = _root() / FILE
    return read_json(file) if file.exists() else {}


def known() -> dict[Path, Original]:
    """Return each copy's original. One that was copied along with the workspace takes the old one's place."""
    found = {}
    for copy, values in _stored().items():
        root = Path(values["root"]) if values.get("root") else None
        original = Original(**values | {"path": _root() / values["path"], "root": root})
        twin = original.twin()
        if twin and twin.is_file() and digest(twin) in original.versions:
            original = replace(original, path=twin, root=_root())
        found[Path(copy)] = original
    return found


def remember(copy: Path, original: Original) -> None:
    """An original inside the workspace is noted relative to it, so that it travels with a copy of the workspace."""
    path = original.path
    inside = next((folder for folder in path.parents if folder.resolve() == _root()), None)
    values = asdict(original) | {
        "path": str(path.relative_to(inside) if inside else path),
        "root": None if inside else str(_root()),
    }
    with lock.editing():
        write_json(FILE, _stored() | {str(copy): values})
        if SWITCH.exists():
            write_text(SWITCH, _SWITCH_TEXT.format("originals"))


def upgrade() -> None:
    """Note every original in today's form, and turn on the stage that watches them."""
    with lock.editing():
        for copy, original in known().items():
            if original.twin():
                write_text(SWITCH, _SWITCH_TEXT.format("originals"))
            else:
                remember(copy, original)


def in_use() -> dict[str, dict[Path, Original]]:
    """Return, for each corpus that has originals, the copies that it reads with their originals."""
    if not (originals := known()):
        return {}
    found = {}
    for name, entry in (YAML(typ="safe").load(_root() / paths.PARAMS).get("corpora") or {}).items():
        options = entry.get("options") or {}
        files = [str(options[key]) for key in TABLES.values() if options.get(key)] or [POSTS]
        copies = [Path(entry.get("path", ""), file) for file in files]
        if mine := {copy: originals[copy] for copy in copies if copy in originals}:
            found[name] = mine
    return found


def changed_originals() -> dict[str, Path]:
    """Return the corpora whose original differs from what was taken in, each with that original."""
    return {
        name: original.location
        for name, originals in in_use().items()
        for original in originals.values()
        if original.twin() or original.is_newer() or original.has_new_images()
    }


def settled() -> bool:
    """Tell whether a run has nothing to take in, nothing to note and nothing to say."""
    stored = _stored()
    for originals in in_use().values():
        for copy, original in originals.items():
            followed = _root() / stored[str(copy)]["path"] == original.path
            if not followed or original.images is None or not original.path.exists():
                return False
    return not changed_originals()
