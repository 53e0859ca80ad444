"""Which files a command may write over: its own earlier outputs, as it wrote them.

A receipt beside each output holds its hash, which tells whether someone has edited it since.
"""

import csv
import json
import os
import re
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from emolib.base.errors import EmolibError
from emolib.base.files import digest, write_text
from emolib.base.progress import say
from emolib.prediction.inputs import STANDARD_INPUT
from emolib.tables import Layout, open_table

_ADDED_COLUMNS = re.compile(r"\0prediction(?:_\d+)?(?:\0score_[^\0]+)+(?:\0explanation(?:_\d+)?)?\Z")
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_ADVICE = "Give -o another name, or add --force to replace it."


@dataclass(frozen=True)
class Output:
    """A file that a command is about to write. It calls `check` before it starts, and `claim` once it has finished."""

    path: Path
    kind: Literal["scores", "summary"]
    sources: tuple[Path, ...]
    force: bool = False
    """Whether any file but a source may be replaced."""
    receipts: Path | None = None
    """The receipt lies in this folder, and by default beside the file."""

    def check(self) -> None:
        """Refuse an output that would destroy something."""
        path = self.path
        if not path.exists():
            return
        for source in self.sources:
            if os.path.samestat(path.stat(), os.fstat(0) if source == STANDARD_INPUT else source.stat()):
                raise EmolibError(f"{path} is the input, which is never overwritten. Give -o another name.")
        if self._is_free():
            return
        if _is_workspace_input(path):
            raise EmolibError(f"{path} is among a workspace's inputs, so it was left as it is. {_ADVICE}")
        if noted := self._noted():
            if digest(path) not in noted:
                raise EmolibError(f"{path} has been edited since emolib wrote it, so it was left as it is. {_ADVICE}")
        elif not (self.kind == "scores" and _looks_scored(path)):
            raise EmolibError(f"{path} exists and is not an earlier output, so it was left as it is. {_ADVICE}")

    def claim(self, finished: Path) -> None:
        """Note the file that is about to take the output's place.

        The output is checked again, since someone may have saved it meanwhile. Its own hash stays on the receipt,
        in case the process is killed before it is replaced.
        """
        self.check()
        hashes = [digest(finished)]
        if not self._is_free():
            hashes.append(digest(self.path))
            if not self._noted() and hashes[0] != hashes[1]:
                self._back_up()
        write_text(self.receipt, "".join(f"{self.kind} {each}\n" for each in hashes))

    @property
    def receipt(self) -> Path:
        file = self.path.resolve()
        return (self.receipts or file.parent) / f".{file.name}.emolib"

    def _is_free(self) -> bool:
        return self.force or not self.path.exists() or self.path.stat().st_size == 0

    def _noted(self) -> list[str]:
        if not self.receipt.is_file():
            return []
        return re.findall(rf"{self.kind} (\w+)", self.receipt.read_text("utf-8", "replace"))

    def _back_up(self) -> None:
        """A scored file that was copied or renamed has no receipt, and may hold edits."""
        names = (self.path.with_name(f"{self.path.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not name.exists())
        shutil.copy2(self.path, backup)
        say(f"Nothing tells whether {self.path} was edited after it was scored, so it is kept as {backup.name}.")


def _is_workspace_input(path: Path) -> bool:
    """Corrections and training data are often made from a scored file, and then look like one."""
    folders = (*path.absolute().parents, *path.resolve().parents)
    return any(folder.name == "inputs" and (folder.parent / "dvc.yaml").is_file() for folder in folders)


def _looks_scored(path: Path) -> bool:
    return bool(_ADDED_COLUMNS.search("".join(f"\0{name}" for name in _written_header(path))))


def _written_header(path: Path) -> list[str]:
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
