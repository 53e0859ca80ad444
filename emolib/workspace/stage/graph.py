"""A stage of dvc.yaml with its variables filled in, without the second that importing DVC takes."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from emolib.base.errors import EmolibError
from emolib.studies.entries import Document
from emolib.workspace import paths

_VARIABLE = re.compile(r"\$\{([\w.]+)\}")


@dataclass(frozen=True)
class Stage:
    name: str
    """As DVC addresses it: `train@linear-tec`."""
    section: str | None
    key: str | None
    deps: list[Path]
    outs: list[Path]
    params: dict[str, Any]


def stages(document: Document) -> dict[str, Stage]:
    """Every stage that these params give. `take_in` is none of them, since it builds nothing."""
    found = {}
    for verb, definition in YAML(typ="safe").load(paths.root() / paths.PIPELINE)["stages"].items():
        if "foreach" not in definition:
            found[verb] = _fill(verb, None, None, definition, document)
            continue
        section = definition["foreach"].strip("${}")
        for key in document.get(section, ()):
            item = document[section][key] if isinstance(document[section], dict) else key
            name = f"{verb}@{key}"
            found[name] = _fill(name, section, key, definition["do"], {**document, "key": key, "item": item})
    return found


def _fill(name: str, section: str | None, key: str | None, body: dict, scope: Document) -> Stage:
    def value(dotted: str) -> Any:
        node: Any = scope
        for part in dotted.split("."):
            if part not in node:
                raise EmolibError(f"{paths.PIPELINE}: {name} needs {dotted}, which {paths.PARAMS} lacks.")
            node = node[part]
        return node

    def filled(field: str) -> list[str]:
        texts = [item if isinstance(item, str) else next(iter(item)) for item in body.get(field, [])]
        return [_VARIABLE.sub(lambda match: str(value(match[1])), text) for text in texts]

    deps, outs = ([Path(text) for text in filled(field)] for field in ("deps", "outs"))
    return Stage(name, section, key, deps, outs, {dotted: value(dotted) for dotted in filled("params")})
