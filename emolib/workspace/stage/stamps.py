"""A stage's stamp is one hash of all the packages that it runs. DVC reruns the stage when that changes.

dvc.yaml cannot say which packages a method needs, nor name a library that lies outside the workspace. So the stage
`stamp` writes the stamps into one file, and each other stage depends on its own key there.

A ready model is no part of any code's stamp. `ready.EXPERIMENT` stands for the one that an experiment reads, if any,
and `teacher.TARGETS` for those that the enhancers of an entry under `targets` read.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, digest, files_under, read_json, write_json
from emolib.stage_table import BUILDING
from emolib.workspace import paths
from emolib.workspace.stage.imports import (
    ABOUT,
    CARDS,
    LIBRARY,
    READY,
    is_plumbing,
    modules_in,
    package_of,
    packages_behind,
)

STAGE = "stamp"
_PIN = "packages.json"


def packages(key: str) -> dict[str, str]:
    """Hash each package behind a stamp, whose key is a verb, `train.METHOD`, `fetch.SOURCE` or a ready model's."""
    verb, _, name = key.partition(".")
    if verb == "ready":
        return _ready_models(name, _document())
    if verb == "teacher":
        return _teachers(name, _document())
    return _hashes(_behind(key), _hash)


def write() -> None:
    """Stamp the code of every stage that params.yaml could list, and the ready models that its entries read."""
    methods = {module.split(".")[2] for module in modules_in("emolib.methods")[1:]}
    names = {"fetch": {card.stem for card in CARDS.glob("*.yaml")}, "train": methods}
    hash_once = cache(_hash)

    def current(key: str) -> str:
        return _stamp(_hashes(_behind(key), hash_once))

    stamps: dict[str, str | dict[str, str]] = {}
    for verb in BUILDING:
        if verb in names:
            stamps[verb] = {name: current(f"{verb}.{name}") for name in sorted(names[verb])}
        else:
            stamps[verb] = current(verb)
    document = _document()
    stamps["ready"] = {name: _stamp(_ready_models(name, document)) for name in document.get("experiments") or ()}
    stamps["teacher"] = {name: _stamp(_teachers(name, document)) for name in document.get("targets") or ()}
    write_json(paths.STAMPS, stamps)


def holds(key: str) -> bool:
    """Tell whether the stamp that DVC sees is that of the code which would run."""
    verb, _, name = key.partition(".")
    try:
        stamp = read_json(paths.STAMPS)[verb]
        return bool((stamp[name] if name else stamp) == _stamp(packages(key)))
    except (FileNotFoundError, ValueError, KeyError):
        return False


def pin() -> None:
    """Note the installed library's packages, which stand for it in a workspace that has no copy of it."""
    with atomic_folder(paths.CODE) as folder:
        write_json(folder / _PIN, _installed())
    write()


def check_pin(code: Path) -> None:
    """Refuse a library other than the workspace's own. In a checkout, `code` is the library itself."""
    if code.resolve() == LIBRARY:
        return
    if not (code / _PIN).is_file() or read_json(code / _PIN) != _installed():
        raise EmolibError(
            f"The installed emolib ({emolib.__version__}) is not the one that {code.as_posix()} stands for. "
            "Run `emolib refresh`, or install the version that made this workspace."
        )


def _behind(key: str) -> set[Path]:
    verb, _, name = key.partition(".")
    modules = [f"emolib.stages.{verb}"]
    if BUILDING[verb].loads:
        modules += modules_in(f"emolib.{BUILDING[verb].loads}")
    if verb == "train":
        modules += [f"emolib.methods.{name}.{part}" for part in ("params", "train", "model")]
        modules += _readers(name)
    found = packages_behind(modules)
    if verb == "fetch":
        found.add(CARDS / f"{name}.yaml")
    if verb == "report":  # it quotes each source's terms and each method's description
        found.update(CARDS.glob("*.yaml"))
        found.update(file for root in (LIBRARY, paths.PLUGINS) for file in root.glob(f"methods/*/{ABOUT}"))
    return found


def _readers(method: str) -> list[str]:
    """List the modules that read a method's optional inputs: those of the slots in its `READS`, or else of all.

    A plug-in is not asked, so that a broken one stops no other method's stages.
    """
    readers = {spec.slot: f"emolib.{spec.reader}" for spec in BUILDING.values() if spec.reader}
    if not (LIBRARY / "methods" / method / "__init__.py").is_file():
        return list(readers.values())
    return [readers[slot] for slot in getattr(import_module(f"emolib.methods.{method}"), "READS", readers)]


def _document() -> dict[str, Any]:
    """Read params.yaml without checking it, which takes a second and is each stage's own business."""
    return YAML(typ="safe").load(paths.PARAMS)


def _ready_models(experiment: str, document: dict[str, Any]) -> dict[str, str]:
    """Hash the ready model that an experiment reads. Where only its corpus knows the language, each one counts."""
    entry = document["experiments"][experiment]
    if not isinstance(entry, dict) or entry.get("method") != "encoder":
        return {}
    from emolib.methods.encoder.params import Params
    from emolib.ready import catalog

    try:
        params = Params.model_validate(entry)
        language = (document["corpora"][params.corpus].get("options") or {}).get("language")
    except (ValueError, LookupError, TypeError, AttributeError):  # the stage `train` says what is wrong
        return {}
    languages = [str(language)] if language else ["", *catalog.languages_served()]
    folders = sorted(set(filter(None, map(params.ready, languages))))
    return {f"emolib/ready/{folder.name}": _model_hash(folder) for folder in folders}


def _teachers(targets: str, document: dict[str, Any]) -> dict[str, str]:
    """Hash the ready models that the enhancers of an entry under `targets` read."""
    from emolib.enhancement.params import TargetParams
    from emolib.ready import catalog

    try:
        names = TargetParams.model_validate(document["targets"][targets]).ready_models
    except ValueError:  # the stage `enhance` says what is wrong
        return {}
    return {f"emolib/ready/{name}": _model_hash(folder) for name, folder in catalog.models().items() if name in names}


def _model_hash(folder: Path) -> str:
    """A model's cards hold the hashes of its weights, which therefore need not be read."""
    return hashlib.sha256("".join(map(digest, sorted(folder.rglob("model.json")))).encode()).hexdigest()


def _installed() -> dict[str, str]:
    return _hashes({package_of(file) for file in _authored(LIBRARY) if not is_plumbing(file)}, _hash)


def _stamp(hashes: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:16]


def _hashes(found: Iterable[Path], hash_of: Callable[[Path], str]) -> dict[str, str]:
    named = {Path("emolib", path.relative_to(LIBRARY)) if path.is_absolute() else path: path for path in found}
    return dict(sorted((name.as_posix(), hash_of(path)) for name, path in named.items()))


def _hash(package: Path) -> str:
    if package.parent == READY:
        return _model_hash(package)
    files = (file for file in _authored(package) if package_of(file) == package)
    listing = "".join(f"{file.relative_to(package).as_posix()} {digest(file)}\n" for file in files)
    return hashlib.sha256(listing.encode()).hexdigest()


def _authored(path: Path) -> list[Path]:
    """Leave out what editors and file managers drop into a folder, which a clone would lack."""
    return [file for file in files_under(path) if not file.name.startswith(".") and not file.name.endswith("~")]
