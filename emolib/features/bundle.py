"""All that the builders of one `features` entry made for a corpus."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors.numpy import load_file, save_file

from emolib.base.errors import EmolibError
from emolib.features.backbone import BackboneFolder
from emolib.features.emoji import EmojiKnowledge
from emolib.features.image_vectors import ImageVectors
from emolib.features.sentence_vectors import SentenceVectors
from emolib.features.subwords import SubwordsByFold
from emolib.features.teacher import TeacherScores
from emolib.features.unlabelled import UnlabelledTexts
from emolib.features.word_vectors import WordVectors

Part = TypeVar("Part")

_TYPES: dict[str, Any] = {
    "words": WordVectors,
    "fasttext": SubwordsByFold,
    "sentences": SentenceVectors,
    "emoji": EmojiKnowledge,
    "images": ImageVectors,
    "unlabelled": UnlabelledTexts,
    "backbone": BackboneFolder,
    "teacher": TeacherScores,
}


@dataclass(frozen=True)
class Features:
    """Each field is named after its builder, and is None if that builder was not asked for."""

    words: WordVectors | None = None
    fasttext: SubwordsByFold | None = None
    sentences: SentenceVectors | None = None
    emoji: EmojiKnowledge | None = None
    images: ImageVectors | None = None
    unlabelled: UnlabelledTexts | None = None
    backbone: BackboneFolder | None = None
    teacher: TeacherScores | None = None
    arrays: dict[str, dict[str, np.ndarray]] = field(default_factory=dict)
    """A workspace's own builders each give named arrays, which are here under the builder's name."""

    @classmethod
    def of(cls, built: dict[str, Any]) -> Features:
        """Gather what each builder returned, given by its name."""
        arrays = {name: part for name, part in built.items() if name not in _TYPES}
        for name, part in arrays.items():
            if not isinstance(part, dict) or not all(map(_is_numeric, part.values())):
                raise EmolibError(f"The feature builder {name} must return a dict of NumPy arrays of numbers, by name.")
        return cls(**{name: part for name, part in built.items() if name in _TYPES}, arrays=arrays)

    def write(self, folder: Path) -> None:
        for name in _TYPES:
            if (part := getattr(self, name)) is not None:
                (folder / name).mkdir()
                part.write(folder / name)
        for name, arrays in self.arrays.items():
            contiguous = {key: np.asarray(array, order="C") for key, array in arrays.items()}
            save_file(contiguous, folder / f"{name}.safetensors")

    @classmethod
    def read(cls, folder: Path) -> Features:
        parts = {name: kind.read(folder / name) for name, kind in _TYPES.items() if (folder / name).is_dir()}
        return cls(**parts, arrays={file.stem: load_file(file) for file in folder.glob("*.safetensors")})


def _is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biuf"


def required(part: Part | None, builder: str) -> Part:
    """Return a field of `Features` that a method cannot do without, or say how to build it."""
    if part is None:
        raise EmolibError(
            f"The experiment's `features` entry lacks `{builder}`, which its method needs with these settings. "
            f"Add `{builder}: {{}}` under that entry's `build`."
        )
    return part
