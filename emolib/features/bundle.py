"""All that the builders of one `features` entry made for a corpus."""

from __future__ import annotations

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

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

    def write(self, folder: Path) -> None:
        for field in fields(self):
            if (part := getattr(self, field.name)) is not None:
                (folder / field.name).mkdir()
                part.write(folder / field.name)

    @classmethod
    def read(cls, folder: Path) -> Features:
        return cls(**{name: kind.read(folder / name) for name, kind in _TYPES.items() if (folder / name).is_dir()})


def required(part: Part | None, builder: str) -> Part:
    """Return a field of `Features` that a method cannot do without, or say how to build it."""
    if part is None:
        raise EmolibError(
            f"The experiment's `features` entry lacks `{builder}`, which its method needs with these settings. "
            f"Add `{builder}: {{}}` under that entry's `build`."
        )
    return part
