"""Adding ready-made experiments to a workspace."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from emolib.base.files import atomic
from emolib.sources.card import Source
from emolib.studies import catalog
from emolib.studies.entries import Document, closure, sources_of
from emolib.workspace.add.pinning import pin
from emolib.workspace.dvc import commands
from emolib.workspace.editing import editing, put


@dataclass
class AddedStudy:
    experiments: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Entries that the user has edited, which stay as they are."""
    lacking: dict[str, list[Source]] = field(default_factory=dict)
    """Experiments that cannot be built, with the by-hand sources that they lack."""
    instead: dict[str, str] = field(default_factory=dict)
    """What was added in their place, where something can be."""


def at_hand(source: Source) -> bool:
    return bool(source.mirrors()) or _in_workspace(source)


def _in_workspace(source: Source) -> bool:
    return any(Path(source.path).glob("*"))


def add(name: str) -> AddedStudy:
    """Merge a study, or one ready-made experiment, into params.yaml."""
    ready = catalog.entries()
    added = AddedStudy()
    for fallback in catalog.fallbacks().values():
        for lexicon in (key for section, key in closure(ready, "experiments", fallback) if section == "lexicons"):
            entry = ready["lexicons"][lexicon]
            entry["wordlists"] = [part for part in entry["wordlists"] if not _lacking(ready, "wordlists", part)]
    for experiment in catalog.experiments(name):
        lacking = _lacking(ready, "experiments", experiment)
        if not lacking:
            added.experiments.append(experiment)
            continue
        added.lacking[experiment] = lacking
        fallback = catalog.fallbacks().get(experiment, "")
        if fallback and not _lacking(ready, "experiments", fallback):
            added.instead[experiment] = fallback
            added.experiments.append(fallback)

    wanted = [("experiments", experiment) for experiment in added.experiments]
    wanted += [("packages", package) for package in catalog.packages(name)]
    with editing() as document:
        for section, key in dict.fromkeys(pair for each in wanted for pair in closure(ready, *each)):
            entry = None if section == "sources" else ready[section][key]
            if key not in document[section]:
                pin(entry)
                put(document, section, key, entry)
            elif entry is not None and document[section][key] != entry:
                added.kept.append(f"{section}.{key}")
        needed = {source for experiment in added.experiments for source in sources_of(ready, "experiments", experiment)}
        for source in needed:
            if source.access == "by_hand":
                _take_in(source)
    return added


def _lacking(ready: Document, section: str, name: str) -> list[Source]:
    return [source for source in sources_of(ready, section, name) if source.access == "by_hand" and not at_hand(source)]


def _take_in(source: Source) -> None:
    """Put a by-hand source under DVC. What a person has put in inputs/ is never replaced."""
    folder = Path(source.path)
    if not _in_workspace(source):
        with atomic(folder) as partial:
            shutil.copytree(source.mirrors()[0], partial, copy_function=shutil.copyfile)
            for inner in (partial, *filter(Path.is_dir, partial.rglob("*"))):
                inner.chmod(inner.stat().st_mode | 0o200)  # a mirror may be read-only
    if not Path(f"{folder}.dvc").exists():
        commands.run("add", str(folder))
