"""Changing params.yaml while keeping the user's edits and comments."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.stage_table import SECTIONS
from emolib.studies.entries import Document, is_published
from emolib.workspace import lock, params, paths


def blank(code: str) -> str:
    """A params.yaml that builds nothing."""
    sections = "".join(f"{section}: {'[]' if section == 'sources' else '{}'}\n" for section in SECTIONS)
    header = "# What `dvc repro` builds. `emolib add` and `emolib remove` edit this file, and so may you.\n"
    return f"{header}code: {code}\n{sections}"


@contextmanager
def editing() -> Iterator[Document]:
    """Yield the file's values. They are written back only if they are then valid, and nobody has saved it since."""
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 4096
    with lock.editing():
        before = paths.PARAMS.read_text("utf-8-sig")
        document = params.load(before, yaml)
        earlier = set(document.get("corpora") or ()) if "suspects" in document else set()
        for section in SECTIONS:
            if document.get(section) is None:
                document[section] = _styled([] if section == "sources" else {})
        yield document
        _follow_corpora(document, earlier)
        text = _dump(document, yaml)
        params.check(params.load(text))
        if paths.PARAMS.read_text("utf-8-sig") != before:
            raise EmolibError(f"{paths.PARAMS} was saved while this command ran, and stays as saved. Run it again.")
        write_text(paths.PARAMS, text)


def _follow_corpora(document: Document, earlier: set[str]) -> None:
    """List each new corpus of the user's under `suspects`. One that the user has taken off that list stays off."""
    listed = document["suspects"]
    if not isinstance(listed, dict) or not isinstance(document["corpora"], dict):  # the check will say so
        return
    for name in listed.keys() - document["corpora"].keys():
        del listed[name]
    for name, entry in document["corpora"].items():
        if not isinstance(entry, dict) or not isinstance(entry.get("path"), str):
            continue
        wanted = {"path": entry["path"]}
        if (name in listed or (name not in earlier and not is_published(entry))) and listed.get(name) != wanted:
            put(document, "suspects", name, wanted)


def _dump(document: Document, yaml: YAML) -> str:
    for section in SECTIONS[1:]:
        if isinstance(entries := document[section], CommentedMap):
            (entries.fa.set_block_style if entries else entries.fa.set_flow_style)()
    text = io.StringIO()
    yaml.dump(document, text)
    return text.getvalue()


def put(document: Document, section: str, name: str, entry: Any = None) -> None:
    """Set one entry, or list one source."""
    if section == "sources":
        document[section] += [] if name in document[section] else [name]
    else:
        document[section][name] = _styled(entry)


def _styled(value: Any) -> Any:
    """Short collections go on one line."""
    if not isinstance(value, dict | list | tuple):
        return value
    node = (
        CommentedMap({key: _styled(item) for key, item in value.items()})
        if isinstance(value, dict)
        else CommentedSeq(map(_styled, value))
    )
    (node.fa.set_flow_style if len(str(value).replace("'", "")) <= 96 else node.fa.set_block_style)()
    return node
