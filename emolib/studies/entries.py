"""How the entries of params.yaml name each other."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from emolib.base.settings import NONE
from emolib.sources.card import Source, source_at
from emolib.stage_table import SLOTS

Document = dict[str, Any]
"""params.yaml as plain values."""

_PATHS = ("path", "vectors", "knowledge")
_OWN_READERS = ("table", "posts")
"""These read a user's own files. Any other reader refuses a file that lacks its source's layout."""


def references(document: Document, entry: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Return, for each entry that this one needs, the key that names it, its section, and its name."""
    for key, value in entry.items():
        if key in SLOTS:
            for name in value if isinstance(value, list | tuple) else [value]:
                if name not in (NONE, None):
                    mined = key == "lexicon" and name in document["mined_lexicons"]
                    yield key, "mined_lexicons" if mined else SLOTS[key], name
        elif key in _PATHS and value:
            match PurePosixPath(value).parts:
                case ("data", "raw", name, *_) if name != NONE:
                    yield key, "sources", name
                case ("data", "models", name, *_):
                    yield key, "experiments", name
    for part in _readings(entry):
        yield from references(document, part)


def _readings(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield the entries inside an entry that have a reader and a path of their own, as a joined corpus's parts do."""
    for value in entry.values():
        for inner in value if isinstance(value, list | tuple) else [value]:
            if isinstance(inner, dict):
                yield from [inner] if isinstance(inner.get("reader"), str) and "path" in inner else _readings(inner)


def closure(document: Document, section: str, name: str) -> list[tuple[str, str]]:
    """Return an entry and all that it rests on, as (section, name), upstream first. Unknown names are passed over."""
    if name not in document[section]:
        return []
    needs = [] if section == "sources" else references(document, document[section][name])
    return list(dict.fromkeys([*(pair for _, *other in needs for pair in closure(document, *other)), (section, name)]))


def sources_of(document: Document, section: str, name: str) -> list[Source]:
    """Return the known sources that an entry rests on, by-hand ones included."""
    entries = [document[s][key] for s, key in closure(document, section, name) if s != "sources"]
    entries += [part for entry in entries for part in _readings(entry)]
    found = (_source(entry, key) for entry in entries for key in _PATHS if key in entry)
    return list(dict.fromkeys(filter(None, found)))


def is_published(corpus: dict[str, Any]) -> bool:
    """Tell whether an entry under `corpora` reads a download or a known source, and not the user's own rows."""
    return PurePosixPath(corpus["path"]).is_relative_to("data/raw") or bool(_source(corpus, "path"))


def _source(entry: dict[str, Any], key: str) -> Source | None:
    """A download has been checked. A folder under inputs/ may hold any file, so its name alone shows nothing."""
    source = source_at(entry[key])
    if source and source.access == "by_hand" and entry.get("reader") in _OWN_READERS:
        return None
    return source
