"""A corpus's sentence vectors, and the settings that make the same vectors for new texts."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field
from safetensors.numpy import load_file, save_file

from emolib.base.files import read_json, write_json
from emolib.base.settings import Settings, parse
from emolib.pretrained.hub import SAVED, HubModel

VECTORS = "sentences.safetensors"
SETTINGS = "encoding.json"
OWN_ENCODER = "encoder"


class Encoding(Settings):
    encoder: HubModel
    layers: tuple[int, ...] = Field((-1,), min_length=1)
    """The layers whose pooled states are averaged. 0 is the embeddings and -1 the last."""
    pooling: tuple[Literal["mean", "max", "first"], ...] = Field(("mean",), min_length=1)
    """Over a text's tokens. Several are put side by side."""
    max_tokens: int = Field(256, ge=4)
    lower_case: bool = False
    """For an encoder that knows no capitals although its tokenizer keeps them, as bert-base-chinese does."""
    name_emoji: bool = True
    """Read a run of one emoji as one, and write out the emoji that the tokenizer has no token for."""
    int8: bool = True
    """Use 8-bit integers on a processor where they are faster."""

    def write(self, folder: Path) -> None:
        """An encoder from a folder is saved too, so that `folder` can be moved."""
        values = self.model_dump(mode="json")
        if Path(self.encoder.name).is_dir():
            import torch

            torch.manual_seed(0)  # a layer that the folder lacks, such as an unused pooler, is drawn at random
            for part in ("AutoTokenizer", "AutoModel"):
                self.encoder.load(part).save_pretrained(folder / OWN_ENCODER)
            values["encoder"] = None
        write_json(folder / SETTINGS, values)

    @classmethod
    def read(cls, folder: Path) -> Encoding:
        values = {"name_emoji": False} | read_json(folder / SETTINGS)  # the first release had no such step
        encoder = values["encoder"] or {"name": str((folder / OWN_ENCODER).resolve())}
        values["encoder"] = HubModel.model_validate(encoder, context=SAVED)
        return parse(cls, values, str(folder / SETTINGS))


@dataclass(frozen=True)
class SentenceVectors:
    encoding: Encoding
    values: np.ndarray  # (rows of the corpus, width), in half precision

    def write(self, folder: Path) -> None:
        save_file({"vectors": self.values}, folder / VECTORS)
        self.encoding.write(folder)

    @classmethod
    def read(cls, folder: Path) -> SentenceVectors:
        return cls(Encoding.read(folder), load_file(folder / VECTORS)["vectors"])
