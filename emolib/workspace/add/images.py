"""The images that a user's tables name. They are copied beside the tables' copies, and follow the same rules."""

import filecmp
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, digest
from emolib.corpora.params import CorpusParams
from emolib.corpora.user_table.columns import IMAGE_FILE
from emolib.corpora.user_table.dataset import image_paths
from emolib.tables import Layout, read_table
from emolib.workspace.add import provenance
from emolib.workspace.add.provenance import Original, stamp


@dataclass
class ImagePlan:
    """A plan says what taking in a corpus's images will do, so that a refusal comes before any file is replaced."""

    originals: dict[Path, Original] = field(default_factory=dict)
    """This has each table's original, with its images as they are to be noted."""
    sources: dict[Path, Path] = field(default_factory=dict)
    """This has the image behind each copy that is to be made."""
    kept: list[Path] = field(default_factory=list)
    """The user has edited these copies, and they stay."""

    def copy(self) -> None:
        for target, image in self.sources.items():
            with atomic(target) as partial:
                shutil.copy2(image, partial)


def plan(
    corpus: CorpusParams, originals: Mapping[Path, Original], tables: Mapping[Path, Path], keep: Collection[Path] = ()
) -> ImagePlan:
    """Decide on each image. One that was edited both at its origin and in inputs/ is refused.

    Args:
        corpus: The corpus's entry in params.yaml.
        originals: The original of each table's copy. Its images are found from its folder.
        tables: The file that is about to become a table's copy, where there is one.
        keep: The copies of tables whose edited images stay, whatever has become of their originals.
    """
    found = ImagePlan()
    versions = _known_versions(Path(corpus.path))
    origins: dict[Path, Path] = {}
    for copy, original in originals.items():
        folder = original.path.resolve().parent
        named = _named(corpus, tables.get(copy, copy), copy.parent)
        before = stamp(folder / name for name in named)
        for name, target in named.items():
            image = folder / name
            if not image.is_file():
                continue
            if target in origins:
                _check_same(origins[target], image)
                continue
            origins[target] = image
            taken = versions.setdefault(target.as_posix(), [])
            if taken and target.is_file() and _is_untouched_copy(image, target):
                continue
            version = _hash(image)
            current = _hash(target) if target.is_file() else None
            is_new = taken[-1:] != [version]
            if current is None or (current != version and current in taken):
                found.sources[target] = image
            elif current != version:
                if is_new and copy not in keep:
                    raise _both_edited(image, target, copy)
                found.kept.append(target)
            if is_new:
                taken.append(version)
        found.originals[copy] = replace(original, images=list(named), images_stamp=before, image_versions=versions)
    return found


def _named(corpus: CorpusParams, table: Path, folder: Path) -> dict[str, Path]:
    """Return each image that a table names, with the place of its copy in the corpus's folder."""
    column = getattr(corpus.options, "image", None)
    if column is None or not table.is_file():
        return {}
    cells = read_table(table.resolve(), cast(Layout, corpus.options))[column].str.strip()
    cells = cells[cells.str.fullmatch(IMAGE_FILE) & ~cells.str.contains("://")].drop_duplicates()
    names = image_paths(cells, Path(), stored=False)
    return dict(zip(names, map(Path, image_paths(cells, folder, stored=True)), strict=True))


def _known_versions(folder: Path) -> dict[str, list[str]]:
    """Several tables of a corpus may name an image, at once or in turn. The longest of their records is the latest."""
    found: dict[str, list[str]] = {}
    for copy, original in provenance.known().items():
        if copy.parent == folder:
            for target, versions in original.image_versions.items():
                found[target] = max(found.get(target, []), versions, key=len)
    return found


def _is_untouched_copy(image: Path, target: Path) -> bool:
    """A copy gets its image's time, which spares reading either as long as neither is written."""
    first = image.stat()
    second = target.stat()
    return (first.st_size, first.st_mtime_ns) == (second.st_size, second.st_mtime_ns)


def _hash(image: Path) -> str:
    return digest(image)[:16]


def _check_same(first: Path, second: Path) -> None:
    if not filecmp.cmp(first, second, shallow=False):
        raise EmolibError(
            f"{first} and {second} are different images that the tables call by one name, so one would replace the "
            "other. Put the tables in one folder, and let their cells name each image from there."
        )


def _both_edited(image: Path, target: Path, table: Path) -> EmolibError:
    return EmolibError(
        f"{image} would replace {target.as_posix()}, which is not a copy that emolib made here and may hold edits. "
        f"To keep the second, run `emolib add {table.as_posix()}`. To take the first, move the second out of inputs/ "
        "and try again."
    )
