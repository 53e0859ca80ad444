"""A corpus's sentence vectors, and the settings that make the same vectors for new texts."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field
from safetensors.numpy import load_file, save_file

from emolib.base.files import read_json, write_json
from emolib.base.settings import Settings, parse
from emolib.features.hub import HubModel

VECTORS, SETTINGS, OWN_ENCODER = "sentences.safetensors", "encoding.json", "encoder"


class Encoding(Settings):
    encoder: HubModel
    layers: tuple[int, ...] = Field((-1,), min_length=1)
    """The layers whose pooled states are averaged. 0 is the embeddings and -1 the last."""
    pooling: tuple[Literal["mean", "max", "first"], ...] = Field(("mean",), min_length=1)
    """Over a text's tokens. Several are put side by side."""
    max_tokens: int = Field(256, ge=4)
    lower_case: bool = False
    """For an encoder that knows no capitals although its tokenizer keeps them, as bert-base-chinese does."""
    int8: bool = True
    """Use 8-bit integers on a processor where they are faster."""

    def write(self, folder: Path) -> None:
        """An encoder from a folder is copied, so that `folder` can be moved."""
        values = self.model_dump(mode="json")
        if Path(self.encoder.name).is_dir():
            shutil.copytree(self.encoder.name, folder / OWN_ENCODER, copy_function=shutil.copyfile)
            values["encoder"] = None
        write_json(folder / SETTINGS, values)

    @classmethod
    def read(cls, folder: Path) -> Encoding:
        values = read_json(folder / SETTINGS)
        values["encoder"] = values["encoder"] or {"name": str((folder / OWN_ENCODER).resolve())}
        return parse(cls, values, str(folder / SETTINGS))


def write_vectors(vectors: np.ndarray, folder: Path) -> None:
    save_file({"vectors": vectors}, folder / VECTORS)


def read_vectors(folder: Path) -> np.ndarray:
    """(rows of the corpus, width), in half precision."""
    return load_file(folder / VECTORS)["vectors"]
