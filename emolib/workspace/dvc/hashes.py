"""What DVC has recorded, and what it would record now, without the second that importing it takes."""

import hashlib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from emolib.base.errors import EmolibError
from emolib.base.files import files_under, read_json, write_json
from emolib.workspace import paths

REMEMBERED = paths.CACHE / "md5"


def locked_stages(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Read these stages' entries in dvc.lock. Only they are parsed, since a study's whole file takes seconds."""
    lock = paths.root() / paths.LOCK
    text = lock.read_text("utf-8") if lock.exists() else ""
    entries = (re.search(rf"(?m)^  {re.escape(name)}:\n(?:(?:   .*)?\n)*", text) for name in names)
    return _parse("".join(entry[0] for entry in entries if entry), paths.LOCK)


def recorded(entry: dict[str, Any], field: str) -> dict[Path, str]:
    """Return the hashes under `deps` or `outs` in a stage's entry in dvc.lock."""
    return {Path(item["path"]): item["md5"] for item in entry.get(field, []) if "md5" in item}


def current_md5(path: Path) -> str | None:
    """Hash a file or folder as DVC does. For one that has not been pulled, its .dvc file tells."""
    note = paths.root() / REMEMBERED / _md5(path.as_posix())
    path = paths.root().absolute() / path
    if not path.exists():
        pointer = path.with_name(f"{path.name}.dvc")
        outs = _parse(pointer.read_text("utf-8"), pointer).get("outs") if pointer.exists() else None
        return outs[0].get("md5") if outs else None
    files = files_under(path)
    stats = ((file.as_posix(), file.stat()) for file in files)
    signature = _md5(repr([(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in stats]))
    with suppress(OSError, ValueError, KeyError):
        return read_json(note)[signature]
    md5 = _folder_md5(path, files) if path.is_dir() else _file_md5(path)
    with suppress(OSError):  # whoever only scores may not be allowed to write here
        write_json(note, {signature: md5})
    return md5


def _parse(text: str, file: Path) -> dict[str, Any]:
    try:
        return YAML(typ="safe").load(text) or {}
    except YAMLError:
        raise EmolibError(f"{file} is damaged. Restore it from git.") from None


def _folder_md5(folder: Path, files: list[Path]) -> str:
    named = {file.relative_to(folder).as_posix(): file for file in files}
    return _md5(json.dumps([{"md5": _file_md5(named[name]), "relpath": name} for name in sorted(named)])) + ".dir"


def _file_md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _md5(text: str) -> str:
    return hashlib.md5(text.encode(errors="backslashreplace"), usedforsecurity=False).hexdigest()
