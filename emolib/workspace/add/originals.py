"""Users' files: copying them into inputs/, and taking in their new versions."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, atomic_folder, digest, files_under
from emolib.base.progress import say
from emolib.corpora import corrections
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.corpora.user_table.class_folders import copy_texts, holds_posts
from emolib.posts import copy_posts
from emolib.workspace import lock, params
from emolib.workspace.add import images, provenance
from emolib.workspace.add.file_stability import being_written
from emolib.workspace.add.images import ImagePlan
from emolib.workspace.add.provenance import Original, fingerprint, stamp
from emolib.workspace.dvc import commands


def origins(folder: Path) -> dict[Path, Path]:
    """Return where each copy in a corpus's folder came from, if that is still there."""
    found = {copy: known.location for copy, known in provenance.known().items() if copy.parent == folder}
    return {copy: path for copy, path in found.items() if path.exists()}


def version_to_use(copy: Path, source: Path, name: str) -> Path:
    """Return `source`, or `copy` if only that was edited. A source that would replace edits is refused."""
    if not copy.exists() or source.resolve() == copy.resolve():
        return source
    earlier = provenance.known().get(copy)
    version = fingerprint(source)
    if not _edited(copy, earlier, version):
        return source
    if earlier and version == earlier.versions[-1]:
        return copy.resolve()
    raise EmolibError(
        f"{source} and {copy.as_posix()} were both edited, and one would replace the other. To keep the second, "
        f"`emolib add` it with --name {name}. To take the first, move the second out of inputs/ and try again."
    )


def _edited(copy: Path, earlier: Original | None, version: str) -> bool:
    if (current := digest(copy)) == version:
        return False
    if made := earlier and _copies_made(copy, earlier):
        return current not in made
    return not _recorded(copy)  # as in a clone, where a copy that git and DVC have recorded can be had again


def _copies_made(copy: Path, original: Original) -> list[str]:
    return original.copies if copy.is_dir() else original.versions


def _recorded(copy: Path) -> bool:
    status = json.loads(commands.run("data", "status", "--granular", "--unchanged", "--json"))
    return set(files_under(copy)) <= set(map(Path, status.get("unchanged", ())))


def take_in(
    corpus: CorpusParams, sources: Mapping[Path, Path], others: Mapping[Path, Original] | None = None
) -> ImagePlan:
    """Copy each source, with the images that it names, to its key in the corpus's folder.

    A source that is its own key says that the user keeps that copy. Of the corpus's `others`, only images are copied.
    """
    known = provenance.known()
    noted = dict(others or {})
    new = {copy: source for copy, source in sources.items() if source.resolve() != copy.resolve()}
    for copy in sources:
        earlier = known.get(copy)
        if copy in new:
            noted[copy] = _next_version(new[copy], earlier)
        elif earlier and earlier.location.exists():
            # A copy without edits is no reason to pass over a new version of its original.
            has_edits = digest(copy) not in _copies_made(copy, earlier)
            noted[copy] = _next_version(earlier.location, earlier) if has_edits else earlier
    planned = images.plan(corpus, noted, new, keep=sources.keys() - new.keys())
    planned.copy()
    for copy, original in planned.originals.items():
        if copy in new:
            _copy(new[copy], copy, original.versions[-1])
            if copy.is_dir():
                original = replace(original, copies=[*original.copies, digest(copy)])
        provenance.remember(copy, original)
    return planned


def _next_version(source: Path, earlier: Original | None) -> Original:
    before = stamp([source])
    versions = [*(earlier.versions if earlier else ()), fingerprint(source)]
    return Original(source, versions, stamp=before, copies=earlier.copies if earlier else [])


def _copy(source: Path, copy: Path, version: str) -> None:
    if source.is_dir():
        with atomic_folder(copy) as partial:
            (copy_posts if holds_posts(source) else copy_texts)(source.resolve(), partial)
        return
    with atomic(copy) as partial:
        shutil.copyfile(source, partial)
        if digest(partial) != version:
            raise EmolibError(f"{source} is still being written. Try again when it is whole.")


def take_in_changed(strict: bool = False) -> list[str]:
    """Put changed originals under DVC as new versions. Returns the corpora that have one.

    An original that is gone or refused leaves its corpus as it is, with a word why. With `strict`, a refusal is raised.
    """
    changed, refusals = [], []
    with lock.editing():
        corpora = params.params().corpora
        for name, mine in provenance.in_use().items():
            try:
                if _renew(name, corpora[name], mine):
                    commands.run("add", corpora[name].path)
                    say(f"{name}: took in a new version from {next(iter(mine.values())).path}.")
                    changed.append(name)
            except (EmolibError, OSError) as error:
                refusals.append(f"{name} stays as it is: {error}")
    if refusals and strict:
        raise EmolibError("\n".join(refusals))
    for refusal in refusals:
        say(refusal)
    return changed


def _renew(name: str, corpus: CorpusParams, mine: dict[Path, Original]) -> bool:
    newer, same = {}, {}
    for copy, original in mine.items():
        if twin := original.twin():
            raise EmolibError(
                f"this workspace was copied or moved, and {twin} is not the file that was added, {original.path}. "
                f"`emolib add` the one to follow, with --name {name}."
            )
        if not original.path.exists():
            say(f"{name}: {original.path} is gone, so its copy is used. If it has moved, add it with --name {name}.")
        elif not original.is_newer():
            same[copy] = original
        elif being_written(original.path.resolve(), copy):
            raise EmolibError(f"{original.path} is still being written, or ends in mid-line. Try again in a minute.")
        else:
            newer[copy] = version_to_use(copy, original.path, name)
    if newer:
        before = list(map(fingerprint, newer.values()))
        _check(corpus, newer)
        if before != list(map(fingerprint, newer.values())):
            raise EmolibError(f"{next(iter(newer.values()))} is still being written. Try again when it is whole.")
    elif all(original.images and not original.has_new_images() for original in same.values()):
        for copy, original in same.items():  # it may have moved with the workspace
            provenance.remember(copy, original)
        return False
    taken = take_in(corpus, newer, same)
    return bool(newer or taken.sources)


def _check(corpus: CorpusParams, newer: dict[Path, Path]) -> None:
    """Ingest the new versions, with the corpus's corrections, before they replace the old."""
    folder, first = Path(corpus.path), next(iter(newer.values()))
    names = [name for key in provenance.TABLES.values() if (name := getattr(corpus.options, key, None))]
    sources = {file: file for file in (*corrections.files(folder), *(folder / name for name in names))} | newer
    with tempfile.TemporaryDirectory() as scratch:
        for copy, source in sources.items():
            if source.is_dir():
                _copy(source, Path(scratch, copy.name), "")
            else:
                shutil.copyfile(source, Path(scratch, copy.name))
        try:
            ingest(corpus.model_copy(update={"path": scratch}))
        except EmolibError as error:
            message = str(error)
            for copy, source in sources.items():
                message = message.replace(str(Path(scratch, copy.name)), str(source))
            raise EmolibError(message.replace(scratch, str(first))) from None
