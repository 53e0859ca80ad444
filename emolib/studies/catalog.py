"""Reading the studies' files."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings, parse
from emolib.sources import card
from emolib.stage_table import SECTIONS
from emolib.studies.entries import Document, closure

STARTER = "starter"


class Quote(Settings):
    """Figures that someone else published. No pipeline here produced them."""

    by: str
    experiments: tuple[str, ...]
    """What they compare with. Where there are several, the figures are means over them."""
    figures: dict[str, dict[str, float]]
    """{variant: {metric: value}}"""
    same_rows: bool = False
    """They were measured on our test rows and labels. Only then do they stand beside our figures."""
    differs: str
    """How our split, labels, vectors or corpus differ from theirs."""


class Study(Settings):
    title: str
    params: dict[str, dict[str, Any]] = {}
    """Entries by section. They may name another study's entries."""
    starter: dict[str, dict[str, Any]] = {}
    """What this study's method adds to the starter."""
    fallbacks: dict[str, str] = {}
    """For an experiment that lacks a by-hand source, the one to add instead, less any word lists that are lacking."""
    extras: tuple[str, ...] = ()
    """Experiments that are added only by their own name."""
    scored_on: dict[str, str] = {}
    """By reader: what stands in for a corpus's test set, where we lack that."""
    quotes: tuple[Quote, ...] = ()


@cache
def studies() -> dict[str, Study]:
    """Return the studies by name, the starter first."""
    files = sorted(Path(__file__).parent.glob("*.yaml"), key=lambda file: (file.stem != STARTER, file.stem))
    return {file.stem: parse(Study, YAML(typ="safe").load(file), file.name) for file in files}


def entries() -> Document:
    """Return every ready-made entry, in the shape of params.yaml."""
    merged: Document = {section: {} for section in SECTIONS} | {"sources": card.names()}
    for study in studies().values():
        for section, named in (*study.params.items(), *study.starter.items()):
            if twice := named.keys() & merged[section].keys():
                raise EmolibError(f"Two studies define {section}.{min(twice)}.")
            merged[section] |= json.loads(json.dumps(named))  # a copy, with YAML's anchors spelled out
    return merged


def fallbacks() -> dict[str, str]:
    return {name: other for study in studies().values() for name, other in study.fallbacks.items()}


def packages(name: str) -> list[str]:
    """Return the packages that a study builds from its experiments."""
    return list(studies()[name].params.get("packages", {})) if name in studies() else []


def trained_on(model: str) -> set[str]:
    """Return the readers of the corpora that a ready model learned from, as the study that builds it has them."""
    ready = entries()
    if model not in ready["packages"]:
        return set()
    experiment = ready["packages"][model]["trained_by"]
    corpora = [
        ready[section][name] for section, name in closure(ready, "experiments", experiment) if section == "corpora"
    ]
    parts = [part for corpus in corpora for part in corpus.get("options", {}).get("parts", {}).values()]
    return {entry["reader"] for entry in (*corpora, *parts)}


def experiments(name: str) -> list[str]:
    """Return a study's experiments, or the one ready-made experiment of that name."""
    if name == STARTER:
        return [experiment for study in studies().values() for experiment in study.starter.get("experiments", {})]
    if study := studies().get(name):
        left_out = {*study.fallbacks.values(), *study.extras}
        return [experiment for experiment in study.params["experiments"] if experiment not in left_out]
    if name in entries()["experiments"]:
        return [name]
    raise EmolibError(
        f"No study, experiment or file is named {name}. The studies are {', '.join(studies())}; see `emolib list`."
    )
