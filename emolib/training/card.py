"""model.json: what a saved model is, and all that it needs beside its method's own files."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from emolib.base.errors import EmolibError
from emolib.base.files import digest, files_under, read_json, write_json
from emolib.base.settings import Settings, parse
from emolib.corpus import Columns, Task
from emolib.text.tokenizer import Tokenizer
from emolib.training.decision import Decision

FILE = "model.json"
FORMAT = 2
"""Format 1 has no column names and no hashes."""
CLASSIFIER = "text-classifier"
"""This stands as the method of a network that is used as it is: a ready model, or one from the hub."""

_CHECKSUM = "checksum"
_RESTORE = "Copy the model again, or run `dvc checkout --force`."


class ModelCard(Settings):
    format: int = FORMAT
    experiment: str
    method: str
    variant: str
    tasks: tuple[Task, ...]
    language: str
    """A multilingual model lists its languages with commas. It is empty where the language is not known."""
    tokenizer: Tokenizer
    decision: Decision
    notice: str = ""
    hashtags: tuple[str, ...] = ()
    label_hashtags: tuple[str, ...] = ()
    columns: Columns = Columns()
    files: dict[str, str] = {}
    """The SHA-256 of each other file of the model. A variant's folder has a card of its own."""

    def write(self, folder: Path) -> None:
        values = self.model_dump(mode="json")
        write_json(folder / FILE, values | {_CHECKSUM: _checksum(values)})

    def verify(self, folder: Path) -> None:
        """Refuse a folder whose files are not the ones that were saved."""
        for name, expected in self.files.items():
            if not (folder / name).is_file():
                raise EmolibError(f"{folder} cannot be loaded: {name} is missing. {_RESTORE}")
            if digest(folder / name) != expected:
                raise EmolibError(f"{folder} cannot be loaded: {name} is damaged, by its hash. {_RESTORE}")

    @classmethod
    def read(cls, folder: Path) -> ModelCard:
        if not (folder / FILE).is_file():
            raise EmolibError(f"{folder} is not a saved model: it has no {FILE}. `dvc repro` or `dvc pull` makes one.")
        try:
            values = read_json(folder / FILE)
        except ValueError as error:
            raise EmolibError(f"{folder / FILE} is damaged ({error}). {_RESTORE}") from None
        if not isinstance(values, dict) or not isinstance(values.get("format", FORMAT), int):
            raise EmolibError(f"{folder / FILE} is damaged: it does not describe a model. {_RESTORE}")
        if values.get("format", FORMAT) > FORMAT:
            raise EmolibError(f"{folder}: a newer emolib saved this model (format {values['format']}). Upgrade emolib.")
        if (checksum := values.pop(_CHECKSUM, None)) and checksum != _checksum(values):
            raise EmolibError(f"{folder / FILE} is damaged: it has changed since it was saved. {_RESTORE}")
        return parse(cls, values, str(folder / FILE))


def variant_folders(folder: Path) -> dict[str, Path]:
    """Find the other variants that a model's folder holds, by name."""
    return {file.parent.name: file.parent for file in sorted(folder.glob(f"*/{FILE}"))}


def seal(folder: Path) -> None:
    """Put the hashes of a finished model's files into its card, and do the same for each variant."""
    variants = variant_folders(folder)
    for inner in variants.values():
        seal(inner)
    names = [file.relative_to(folder) for file in files_under(folder)]
    hashes = {name.as_posix(): digest(folder / name) for name in names if name.parts[0] not in (FILE, *variants)}
    ModelCard.read(folder).model_copy(update={"files": hashes}).write(folder)


def _checksum(values: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
