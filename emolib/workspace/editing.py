"""Changing params.yaml while keeping the user's edits and comments."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from emolib.base.files import write_text
from emolib.studies.entries import SECTIONS, Document
from emolib.workspace import params, paths


def blank(code: str) -> str:
    """A params.yaml that builds nothing."""
    sections = "".join(f"{section}: {'[]' if section == 'sources' else '{}'}\n" for section in SECTIONS)
    header = "# What `dvc repro` builds. `emolib add` and `emolib remove` edit this file, and so may you.\n"
    return f"{header}code: {code}\n{sections}"


@contextmanager
def editing() -> Iterator[Document]:
    """Yield the file's values. They are written back only if they are then valid."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    document = params.load(paths.PARAMS.read_text("utf-8-sig"), yaml)
    for section in SECTIONS:
        if document.get(section) is None:
            document[section] = _styled([] if section == "sources" else {})
    yield document
    for section in SECTIONS[1:]:
        if isinstance(entries := document[section], CommentedMap):
            (entries.fa.set_block_style if entries else entries.fa.set_flow_style)()
    text = io.StringIO()
    yaml.dump(document, text)
    params.check(params.load(text.getvalue()))
    write_text(paths.PARAMS, text.getvalue())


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
