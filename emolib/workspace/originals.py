"""Users' files: copying them into inputs/, remembering where they came from, and taking in their changes."""

import filecmp
import hashlib
import shutil
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import cast

import psutil
from pydantic import TypeAdapter

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, atomic_folder, digest, files_under, write_text
from emolib.base.progress import say
from emolib.base.settings import Settings
from emolib.corpora.params import CorpusParams
from emolib.corpora.posts import copy_posts
from emolib.corpora.tables import Layout, read_table
from emolib.corpora.tables.columns import IMAGE_FILE
from emolib.corpora.tables.dataset import image_paths
from emolib.workspace import params
from emolib.workspace.dvc import commands

FILE = Path(".emolib/originals.json")
"""Git ignores it, since its paths mean something only on this machine."""
POSTS = "posts"

QUIET, QUIET_MID_LINE = 3.0, 60.0
"""The seconds for which an original must have stood still; the second if it has lost its last line end."""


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
        if _being_written(original.path, copy):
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


def _signature(path: Path) -> list[tuple[str, int, int]]:
    return [(str(file), (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files_under(path)]


def _fingerprint(path: Path) -> str:
    """A folder's images are too many to read on every run."""
    return digest(path) if path.is_file() else hashlib.sha256(repr(_signature(path)).encode()).hexdigest()


def _being_written(path: Path, copy: Path) -> bool:
    before = _signature(path)
    age = time.time() - max((changed for _, _, changed in before), default=0) / 1e9
    if 0 <= age < QUIET_MID_LINE and _ends_line(copy) and not _ends_line(path):
        return True
    time.sleep(min(QUIET, max(0.0, QUIET - age)))
    return _signature(path) != before or _open_for_writing(path)


def _ends_line(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        opened.seek(max(0, file.stat().st_size - 2))
        return b"\n" in opened.read() and file.suffix.lower() in (".csv", ".tsv", ".txt", ".jsonl")


def _open_for_writing(path: Path) -> bool:
    """Where the system tells how other processes have opened their files."""
    processes = psutil.process_iter(["open_files"]) if psutil.LINUX else ()
    opened = (file for process in processes for file in process.info["open_files"] or ())
    return any(file.mode != "r" and Path(file.path).is_relative_to(path) for file in opened)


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
