"""A source's card: its addresses and hashes, terms and citation. One YAML file each in cards/."""

import os
from pathlib import Path
from typing import Literal

from ruamel.yaml import YAML

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings, parse
from emolib.sources.reference import Reference

CARDS = Path(__file__).parent / "cards"
BUNDLED = Path(__file__).parent / "bundled"


class File(Settings):
    name: str
    """Its path inside the source's folder."""
    url: str | None = None
    member: str | None = None
    """Where `url` is a zip: how the wanted member's path ends."""
    sha256: str | None = None
    min_lines: int = 0
    """The check for a file whose packaging may vary, so that no hash fits."""
    min_bytes: int = 1
    aliases: tuple[str, ...] = ()
    """Other names that it has in a mirror."""


class Source(Settings):
    name: str
    title: str
    access: Literal["pinned", "authors", "by_hand", "bundled"]
    """pinned: a fixed copy with a hash. authors: only from its makers. by_hand: never downloaded."""
    terms: str
    shareable: bool
    """Whether the terms let it, and what is built from it, go to a public DVC remote."""
    citation: str
    """The short credit, such as `Demszky et al. 2020`."""
    references: tuple[Reference, ...] = ()
    homepage: str = ""
    files: tuple[File, ...] = ()

    @property
    def path(self) -> str:
        """Return where a workspace keeps it."""
        return f"inputs/{self.name}" if self.access == "by_hand" else f"data/raw/{self.name}"

    def mirrors(self) -> list[Path]:
        """Return the folders on this machine that hold it: our own, or those that EMOLIB_DATA lists."""
        listed = [Path(root).expanduser() for root in os.environ.get("EMOLIB_DATA", "").split(os.pathsep) if root]
        roots = [BUNDLED] if self.access == "bundled" else listed
        return [root / self.name for root in roots if (root / self.name).is_dir()]

    def how_to_get(self) -> str:
        return (
            f"{self.name}: {self.title} is never downloaded ({self.terms}). Ask for it at {self.homepage}, "
            f"put its files in {self.path}/, and run `emolib add` again."
        )


def names() -> list[str]:
    return sorted(card.stem for card in CARDS.glob("*.yaml"))


def source(name: str) -> Source:
    if name not in names():
        raise EmolibError(f"No source is named {name!r}. The sources are {', '.join(names())}.")
    card = CARDS / f"{name}.yaml"
    return parse(Source, {"name": name, **YAML(typ="safe").load(card)}, card.name)


def source_at(path: str) -> Source | None:
    """Return the source that a path in params.yaml lies in, unless that is a user's own file."""
    parts = Path(path).parts
    for name in set(parts) & set(names()):
        if Path(path).is_relative_to((found := source(name)).path):
            return found
    return None
