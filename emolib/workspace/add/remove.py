"""`emolib remove`: taking entries out of params.yaml, with their outputs."""

from dataclasses import dataclass

from emolib.base.errors import EmolibError
from emolib.base.files import delete
from emolib.stage_table import SECTIONS
from emolib.studies import catalog
from emolib.studies.entries import Document, closure
from emolib.workspace import git, paths
from emolib.workspace.editing import editing
from emolib.workspace.stage import graph

Entry = tuple[str, str]
"""An entry is known by its section and its name."""


@dataclass(frozen=True)
class Removed:
    experiments: list[str]
    entries: list[str]
    """These went along with the experiments. Each is written as `section.name`."""
    kept: list[str]
    """Only those experiments used these, but the user wrote or edited them."""


def remove(name: str) -> Removed:
    """Take out a study, an experiment, a corpus with its experiments, or an entry that nothing uses.

    What only they used goes too, if `emolib add` would write it again as it is. Files in inputs/ stay, and so do
    results that git tracks.
    """
    with editing() as document:
        named = _named(document, name)
        under = list(dict.fromkeys(entry for each in named for entry in closure(document, *each)))
        ready = catalog.entries()
        removable = [entry for entry in under if entry in named or _is_ready_made(document, ready, *entry)]
        gone = _unused(document, removable)
        if not gone:
            users = [
                entry for entry in _listed(document) if entry not in named and named[0] in closure(document, *entry)
            ]
            raise EmolibError(f"{name} is used by {', '.join(map('.'.join, users))}. Remove that first.")
        kept = [entry for entry in _unused(document, under) if entry not in removable]
        outputs = [
            out for stage in graph.stages(document).values() if (stage.section, stage.key) in gone for out in stage.outs
        ]
        for section, key in gone:
            if section == "sources":
                document[section].remove(key)
            else:
                del document[section][key]
    published = (git.attempt("ls-files", "--", "results") or "").splitlines()
    for output in outputs:
        if output.as_posix() not in published:
            delete(output)
    return Removed(
        experiments=[key for section, key in gone if section == "experiments"],
        entries=[f"{section}.{key}" for section, key in gone if section != "experiments"],
        kept=[f"{section}.{key}" for section, key in kept],
    )


def _listed(document: Document) -> list[Entry]:
    return [(section, key) for section in SECTIONS for key in document[section]]


def _named(document: Document, name: str) -> list[Entry]:
    """Return the experiments that a name stands for, and the entries that share its name or theirs."""
    listed = document["experiments"]
    if name in catalog.studies():
        wanted = catalog.experiments(name)
    else:
        wanted = [experiment for experiment in listed if name in (experiment, listed[experiment].get("corpus"))]
    experiments = [each for each in (*wanted, *map(catalog.fallbacks().get, wanted)) if each in listed]
    named = [
        (section, key)
        for section, key in _listed(document)
        if key in (name, *experiments, *catalog.packages(name)) or f"{section}.{key}" == name
    ]
    if not named:
        raise EmolibError(f"{paths.PARAMS} does not list {name}. Its experiments are {', '.join(listed) or 'none'}.")
    return named


def _is_ready_made(document: Document, ready: Document, section: str, key: str) -> bool:
    if section == "sources":
        return True
    entry = document[section][key]
    original = ready[section].get(key)
    if section == "lexicons" and original:  # `add` leaves out the word lists that are not at hand
        original = original | {"wordlists": [part for part in original["wordlists"] if part in document["wordlists"]]}
    return bool(entry == original)


def _unused(document: Document, candidates: list[Entry]) -> list[Entry]:
    """Return the candidates that no other entry rests on."""
    others = [entry for entry in _listed(document) if entry not in candidates]
    needed = {entry for other in others for entry in closure(document, *other)}
    return [entry for entry in candidates if entry not in needed]
