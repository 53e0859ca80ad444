"""model.json: what a saved model is, and all that it needs beside its method's own files."""

from __future__ import annotations

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.base.settings import Settings, parse
from emolib.corpus import Task
from emolib.text.tokenizer import Tokenizer
from emolib.training.decision import Decision

FILE = "model.json"
FORMAT = 1


class ModelCard(Settings):
    format: int = FORMAT
    experiment: str
    method: str
    variant: str
    tasks: tuple[Task, ...]
    language: str
    tokenizer: Tokenizer
    decision: Decision
    notice: str = ""
    hashtags: tuple[str, ...] = ()
    label_hashtags: tuple[str, ...] = ()

    def write(self, folder: Path) -> None:
        write_json(folder / FILE, self.model_dump(mode="json"))

    @classmethod
    def read(cls, folder: Path) -> ModelCard:
        if not (folder / FILE).is_file():
            raise EmolibError(f"{folder} is not a saved model: it has no {FILE}. `dvc repro` or `dvc pull` makes one.")
        try:
            values = read_json(folder / FILE)
        except ValueError as error:
            raise EmolibError(f"{folder / FILE} is damaged ({error}). `dvc checkout` restores it.") from None
        if values.get("format", FORMAT) > FORMAT:
            raise EmolibError(f"{folder}: a newer emolib saved this model (format {values['format']}). Upgrade emolib.")
        return parse(cls, values, str(folder / FILE))
