"""`emolib add FILE`: a user's data under DVC, and its entries in params.yaml."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.base.settings import NONE
from emolib.corpora import corrections
from emolib.corpora.inspection import Inspection, Request, inspect
from emolib.corpora.params import SMALL
from emolib.sources.card import source_at
from emolib.studies import recipes
from emolib.studies.entries import Document
from emolib.workspace import lock, params, paths
from emolib.workspace.add import originals, provenance, remove
from emolib.workspace.add.enhancing import Enhancement
from emolib.workspace.add.posts import posts_entry
from emolib.workspace.add.provenance import TABLES
from emolib.workspace.dvc import commands
from emolib.workspace.editing import editing, put


@dataclass(frozen=True)
class AddedCorpus:
    inspection: Inspection
    folder: Path
    experiments: list[str]
    removed: list[str]
    """Earlier experiments on the corpus that its labels no longer suit."""
    kept_copies: list[Path]
    """The user has edited these copies and not their originals, so they stay."""
    name: str
    notes: list[str]
    """These are about the label enhancement that was asked for."""


def add(request: Request, name: str | None, methods: list[str], enhancement: Enhancement | None = None) -> AddedCorpus:
    """Adding a corpus again takes in the file as it is now, and changes only the options that are given."""
    with lock.editing():
        return _add(request.map(provenance.absolute), name, methods, enhancement)


def _add(request: Request, name: str | None, methods: list[str], enhancement: Enhancement | None) -> AddedCorpus:
    before = params.document()
    params.check(before)
    name, folder = _place(request.path, name, before)
    earlier = before["corpora"].get(name, {})
    request = _with_earlier(request, earlier, folder)
    copies = _copies(request, folder)
    sources = {copy: originals.version_to_use(copy, request.files[split], name) for split, copy in copies.items()}
    instead = {request.files[split]: sources[copy] for split, copy in copies.items()}
    found = inspect(request.map(lambda file: instead.get(file, file).resolve()))
    if found.problem:
        raise EmolibError(found.problem)
    notes = enhancement.check(found.corpus, before) if enhancement else []
    wanted = _entries(name, folder, found, copies, methods)
    listed = [key for key, entry in before["experiments"].items() if entry["corpus"] == name]
    unfit = [key for key in listed if not recipes.suits(before["experiments"][key]["method"], found.corpus)]
    if listed and not unfit and not methods:
        wanted = {"corpora": wanted["corpora"]}

    with editing() as document:
        for section, entries in wanted.items():
            for key, entry in entries.items():
                if key not in document[section]:
                    put(document, section, key, entry)
        _update(document["corpora"][name], wanted["corpora"][name])
        if enhancement:
            enhancement.add(document, name, list(wanted.get("experiments", ())))
        taken = originals.take_in(params.check(document).corpora[name], sources)
        if copies and not corrections.files(folder):
            write_text(folder / f"{corrections.PREFIX}.csv", corrections.BLANK)
        commands.run("add", str(folder))
    for experiment in unfit:
        remove.remove(experiment)
    kept = [key for key in dict.fromkeys([*listed, *wanted.get("experiments", ())]) if key not in unfit]
    kept_copies = [copy for split, copy in copies.items() if sources[copy] != request.files[split]]
    return AddedCorpus(found, folder, kept, unfit, [*kept_copies, *taken.kept], name, notes)


def _place(path: Path, name: str | None, document: Document) -> tuple[str, Path]:
    """Return the corpus's name and folder. What already lies in a folder of inputs/ stays there."""
    real, inputs = path.resolve(), paths.INPUTS.resolve()
    inside = real.relative_to(inputs).parts if real.is_relative_to(inputs) else ()
    home = inside[0] if len(inside) == (2 if path.is_file() else 1) else None
    stem = Path(re.sub(r"(?i)\.(?:gz|zip)$", "", path.name)).stem
    plain = unicodedata.normalize("NFKD", home or stem).encode("ascii", "ignore").decode().lower()
    chosen = name or re.sub(r"[^a-z0-9_-]+", "_", plain).strip("_-") or "data"
    if not re.fullmatch(r"[a-z0-9_][a-z0-9_-]*", chosen) or chosen == NONE:
        raise EmolibError(f"{chosen!r} cannot name a corpus. Give --name lower-case letters, digits, _ and -.")
    folder = paths.INPUTS / (home if home and path.is_dir() else chosen)
    entry = document["corpora"].get(chosen)
    if (entry and Path(entry["path"]) != folder) or (source_at(str(folder)) and chosen != home) or folder.is_file():
        raise EmolibError(f"{path.name}: the name {chosen} is taken. Choose another with --name.")
    added_before = real in map(Path.resolve, originals.origins(folder).values())
    if not name and not home and (entry or folder.exists()) and not added_before:
        raise EmolibError(
            f"{folder.as_posix()} holds other data already. If {path} is its new version, add --name {chosen}; "
            "if not, choose another --name."
        )
    return chosen, folder


def _with_earlier(request: Request, entry: dict[str, Any], folder: Path) -> Request:
    """Return the options that the corpus has in params.yaml, under those that are given now."""
    if entry.get("reader") != "table" or request.hashtags or request.is_posts:
        return request
    options = dict(entry.get("options") or {})
    copies = {split: folder / file for split, key in TABLES.items() if (file := options.pop(key, None))}
    beside = {split: originals.origins(folder).get(copy, copy.resolve()) for split, copy in copies.items()}
    if "labels" in request.options:
        options = {key: value for key, value in options.items() if key not in ("kind", "rename")}
    dev, test = request.dev or beside.get("dev"), request.test or beside.get("test")
    return replace(request, options=options | request.options, dev=dev, test=test)


def _copies(request: Request, folder: Path) -> dict[str, Path]:
    """Return where each split's file goes. A folder that is in its place already is not copied."""
    if request.path.resolve() == folder.resolve():
        if request.dev or request.test:
            raise EmolibError(f"{folder.as_posix()} has no room for --dev or --test. Add it from outside inputs/.")
        return {}
    if request.is_posts:
        return {"train": folder / provenance.POSTS}
    taken = list[str]()
    for split, given in request.files.items():
        file = given if given.suffix else given.resolve()
        name = file.name.lower()
        clashes = name.startswith((corrections.PREFIX, ".")) or name in map(str.lower, taken)
        taken.append(f"{split}-{file.name}" if clashes else file.name)
    return {split: folder / file for split, file in zip(request.files, taken, strict=True)}


def _entries(name: str, folder: Path, found: Inspection, copies: dict[str, Path], methods: list[str]) -> Document:
    options = {TABLES[split]: copy.name for split, copy in copies.items() if found.file} | found.options
    if found.reader == "posts":
        corpus = posts_entry(folder.as_posix(), **options)
        usual = recipes.FOR_POSTS
    else:
        corpus = {
            "reader": "table",
            "path": folder.as_posix(),
            "options": options,
            "cross_validate_up_to": SMALL,
        }
        usual = recipes.FOR_TABLES
    entries = {"corpora": {name: corpus}}
    for method in methods or usual:
        for section, made in recipes.entries(method, name, found.corpus).items():
            entries[section] = entries.get(section, {}) | made
    return entries


def _update(entry: dict[str, Any], new: dict[str, Any]) -> None:
    """Change an entry in place, so that its comments and its other keys stay."""
    if entry["reader"] != new["reader"] or not entry.get("options"):
        entry.update(reader=new["reader"], options=new["options"])
    elif new["reader"] == "table":
        for key in entry["options"].keys() - new["options"].keys():
            del entry["options"][key]
    for key, value in new["options"].items():
        if entry["options"].get(key) != value and not (key == "hashtags" and key in entry["options"]):
            entry["options"][key] = value
