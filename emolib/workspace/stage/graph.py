"""Our stages of dvc.yaml with their variables filled in, without the second that importing DVC takes.

Stages that the user has added are DVC's business alone, and are never looked at.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from emolib.base.errors import EmolibError
from emolib.stage_table import BUILDING, StageSpec
from emolib.studies.entries import Document
from emolib.workspace import paths

_VARIABLE = re.compile(r"\$\{([^}]*)\}")


@dataclass(frozen=True)
class Stage:
    name: str
    """DVC addresses the stage by this name, such as `train@linear-tec`."""
    section: str | None
    key: str | None
    deps: list[Path]
    outs: list[Path]
    params: dict[str, Any]
    stamps: list[str]
    """These keys of the stamps stand for the stage's code, and then for any ready model that it reads."""


def stage(name: str, document: Document) -> Stage | None:
    """Resolve one stage, if these params give it."""
    verb, _, key = name.partition("@")
    body = _bodies().get(verb)
    if body is None or (key or None) not in _keys(BUILDING[verb], document):
        return None
    return _resolve(BUILDING[verb], key or None, body, document)


def stages(document: Document) -> dict[str, Stage]:
    """Resolve every stage of ours that builds something, in an order in which they can run."""
    resolved = (
        _resolve(BUILDING[verb], key, body, document)
        for verb, body in _bodies().items()
        for key in _keys(BUILDING[verb], document)
    )
    return {each.name: each for each in resolved}


def _bodies() -> dict[str, dict[str, Any]]:
    defined = YAML(typ="safe").load(paths.root() / paths.PIPELINE)["stages"]
    return {verb: defined[verb].get("do", defined[verb]) for verb in BUILDING if verb in defined}


def _keys(spec: StageSpec, document: Document) -> list[str | None]:
    return list(document.get(spec.section) or ()) if spec.section else [None]


def _resolve(spec: StageSpec, key: str | None, body: dict[str, Any], document: Document) -> Stage:
    name = spec.verb
    scope = document
    if spec.section:
        name = f"{spec.verb}@{key}"
        entries = document[spec.section]
        scope = {**document, "key": key, "item": entries[key] if isinstance(entries, dict) else key}

    def value(dotted: str) -> Any:
        node: Any = scope
        for part in dotted.split("."):
            node = node[part]
        return node

    def fill(texts: list[str]) -> list[str]:
        """Fill in the variables. What the user has added with variables from elsewhere is left to DVC."""
        filled = []
        for text in texts:
            try:
                filled.append(_VARIABLE.sub(lambda match: str(value(match[1].strip())), text))
            except (KeyError, TypeError):
                if "${item." in text:
                    raise EmolibError(f"{paths.PIPELINE}: {name} needs {text}, which {paths.PARAMS} lacks.") from None
        return filled

    outs = [out if isinstance(out, str) else next(iter(out)) for out in body.get("outs", [])]
    listed = body.get("params", [])
    params = fill([item for item in listed if isinstance(item, str)])
    stamps = [stamp for item in listed if isinstance(item, dict) for stamp in item.get(paths.STAMPS.as_posix(), ())]
    return Stage(
        name=name,
        section=spec.section,
        key=key,
        deps=[Path(dep) for dep in fill(body.get("deps", []))],
        outs=[Path(out) for out in fill(outs)],
        params={dotted: value(dotted) for dotted in params},
        stamps=fill(stamps),
    )
