"""Which files scoring may write over: its own earlier outputs, told by their last columns."""

import csv
import json
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.prediction.inputs import STANDARD_INPUT
from emolib.tables import Layout, open_table
from emolib.tables.writers import check_format

_ADDED_COLUMNS = re.compile(r"\0prediction(?:_\d+)?(?:\0score_[^\0]+)+(?:\0explanation(?:_\d+)?)?\Z")
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_ADVICE = "Give -o another name, or add --force to replace it."


def check_output(source: Path, output: Path, force: bool) -> None:
    """Refuse an output that would destroy something. Not even `force` lets the input be replaced."""
    check_format(output)
    check_replaceable([source], output, force, _is_scored)


def check_replaceable(sources: Iterable[Path], output: Path, force: bool, is_earlier: Callable[[Path], bool]) -> None:
    """Do the same for any command's output. `is_earlier` tells whether that command wrote a file."""
    if not output.exists():
        return
    for source in sources:
        if os.path.samestat(output.stat(), os.fstat(0) if source == STANDARD_INPUT else source.stat()):
            raise EmolibError(f"{output} is the input, which is never overwritten. Give -o another name.")
    if force or output.stat().st_size == 0:
        return
    if _is_workspace_input(output):
        raise EmolibError(f"{output} is among a workspace's inputs, so it was left as it is. {_ADVICE}")
    if not is_earlier(output):
        raise EmolibError(f"{output} exists and is not an earlier output, so it was left as it is. {_ADVICE}")


def _is_scored(path: Path) -> bool:
    return bool(_ADDED_COLUMNS.search("".join(f"\0{name}" for name in written_header(path))))


def _is_workspace_input(path: Path) -> bool:
    """Corrections and training data are often made from a scored file, and then look like one."""
    folders = (*path.absolute().parents, *path.resolve().parents)
    return any(folder.name == "inputs" and (folder.parent / "dvc.yaml").is_file() for folder in folders)


def written_header(path: Path) -> list[str]:
    """Read the column names as we would have written them. A file that was written another way has none."""
    suffix = path.suffix.lower()
    try:
        if suffix in (".parquet", ".xlsx"):
            return open_table(path, Layout(header=True)).header
        with path.open(encoding="utf-8-sig", newline="") as file:
            if suffix in _DELIMITERS:
                return next(csv.reader(file, delimiter=_DELIMITERS[suffix]), [])
            first = json.loads(file.readline())
            return list(first) if isinstance(first, dict) else []
    except (EmolibError, ValueError, csv.Error):
        return []
