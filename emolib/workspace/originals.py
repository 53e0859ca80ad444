"""Users' files: copying them into inputs/, remembering where they came from, and taking in their changes."""

import filecmp
import hashlib
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from pydantic import TypeAdapter

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, atomic_folder, digest, write_text
from emolib.base.progress import say
from emolib.base.settings import Settings
from emolib.corpora.params import CorpusParams
from emolib.corpora.posts import copy_posts
from emolib.corpora.tables import Layout, read_table
from emolib.corpora.tables.columns import IMAGE_FILE
from emolib.corpora.tables.dataset import image_paths
from emolib.workspace import params
from emolib.workspace.dvc import commands
from emolib.workspace.settling import being_written, signature

FILE = Path(".emolib/originals.json")
"""Git ignores it, since its paths mean something only on this machine."""
POSTS = "posts"


class Original(Settings):
    path: Path
    versions: tuple[str, ...]
    """The fingerprint of each version that was taken in, the latest last."""


_ORIGINALS = TypeAdapter(dict[Path, Original])


def _known() -> dict[Path, Original]:
    """By copy."""
    return _ORIGINALS.validate_json(FILE.read_bytes()) if FILE.exists() else {}


def origins(folder: Path) -> dict[Path, Path]:
    """Where each copy in a corpus's folder came from, if that is still there."""
    return {copy: known.path for copy, known in _known().items() if copy.parent == folder and known.path.exists()}


def take_in(corpus: CorpusParams, sources: Mapping[Path, Path]) -> None:
    """Copy each source, with the images that it names, to its key in the corpus's folder."""
    known = _known()
    for copy, source in sources.items():
        earlier, version = known.get(copy), _fingerprint(source)
        versions = (*(earlier.versions if earlier else ()), version)
        if source != copy.resolve():
            _copy(corpus, source, copy, version)
        elif earlier and earlier.path.exists():  # the user keeps the copy, until the original changes again
            source, versions = earlier.path, (*versions, _fingerprint(earlier.path))
        else:
            continue
        known[copy] = Original(path=source, versions=versions)
        write_text(FILE, _ORIGINALS.dump_json(known, indent=2).decode())


def _copy(corpus: CorpusParams, source: Path, copy: Path, version: str) -> None:
    if source.is_dir():
        with atomic_folder(copy) as partial:
            copy_posts(source, partial)
        return
    with atomic(copy) as partial:
        shutil.copyfile(source, partial)
        if digest(partial) != version:
            raise EmolibError(f"{source} is still being written. Try again when it is whole.")
    _copy_images(corpus, copy, source)


def take_in_changed() -> list[str]:
    """Put changed originals under DVC as new versions. Returns the corpora that have one.

    An original that is gone, still being written or unreadable leaves its corpus as it is, with a word why.
    """
    changed, known = [], _known()
    for name, corpus in params.params().corpora.items() if known else ():
        folder, used = (
            Path(corpus.path),
            {POSTS, *(getattr(corpus.options, key, None) for key in ("file", "dev", "test"))},
        )
        mine = {copy: original for copy, original in known.items() if copy.parent == folder and copy.name in used}
        try:
            if mine and _renew(corpus, mine):
                commands.run("add", str(folder))
                say(f"{name}: took in a new version from {next(iter(mine.values())).path}.")
                changed.append(name)
        except (EmolibError, OSError) as error:
            say(f"{name} stays as it is: {error}")
    return changed


def _renew(corpus: CorpusParams, mine: dict[Path, Original]) -> bool:
    newer = {}
    for copy, original in mine.items():
        if not original.path.exists():
            raise EmolibError(f"{original.path} is gone. If it has moved, add it again with --name.")
        if (version := _fingerprint(original.path)) == original.versions[-1]:
            continue
        if being_written(original.path, copy):
            raise EmolibError(f"{original.path} is still being written. A later run takes it in.")
        if copy.is_file() and digest(copy) not in (*original.versions, version):
            raise EmolibError(f"{original.path} and {copy} were both edited. `emolib add` the one that should stay.")
        newer[copy] = original.path
    if tables := {copy: source for copy, source in newer.items() if source.is_file()}:
        _check_readable(corpus, tables)
    take_in(corpus, newer)
    images = [_copy_images(corpus, copy, original.path) for copy, original in mine.items() if copy not in newer]
    return bool(newer) or any(images)


def _check_readable(corpus: CorpusParams, tables: dict[Path, Path]) -> None:
    """Read the new versions before they replace the old."""
    with tempfile.TemporaryDirectory() as scratch:
        for key in ("file", "dev", "test"):
            if name := getattr(corpus.options, key, None):
                copy = Path(corpus.path, name)
                shutil.copyfile(tables.get(copy, copy), Path(scratch, name))
        try:
            corpus.model_copy(update={"path": scratch}).read()
        except EmolibError as error:
            raise EmolibError(str(error).replace(scratch, str(next(iter(tables.values())).parent))) from None


def _fingerprint(path: Path) -> str:
    """A folder's images are too many to read on every run."""
    return digest(path) if path.is_file() else hashlib.sha256(repr(signature(path)).encode()).hexdigest()


def _copy_images(corpus: CorpusParams, copy: Path, source: Path) -> bool:
    """Bring the images that a table names beside its copy. Returns whether any was new."""
    if (column := getattr(corpus.options, "image", None)) is None or not copy.is_file():
        return False
    cells, copied = read_table(copy, cast(Layout, corpus.options))[column].str.strip(), False
    cells = cells[cells.str.fullmatch(IMAGE_FILE) & ~cells.str.contains("://")].drop_duplicates()
    theirs, ours = image_paths(cells, source.parent, stored=False), image_paths(cells, copy.parent, stored=True)
    for image, target in zip(map(Path, theirs), map(Path, ours), strict=True):
        if image.is_file() and not (target.is_file() and filecmp.cmp(image, target)):
            with atomic(target) as partial:
                shutil.copy2(image, partial)
            copied = True
    return copied
