"""What the feature builders made for a fold, read once for all variants."""

from functools import cached_property
from pathlib import Path
from typing import get_args

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.report_table import ReportTable
from emolib.features.emoji import EmojiKnowledge, Knowledge
from emolib.features.word_vectors import WordVectors
from emolib.methods.multimodal.inputs import Embedding
from emolib.methods.multimodal.model import TABLES
from emolib.methods.multimodal.params import Caption, Params, Vectors
from emolib.pretrained import images
from emolib.pretrained.images import ImageEncoder, ImageFeatures
from emolib.text.captions import is_emoji
from emolib.training.job import Job

_BUILDERS: dict[Vectors, str] = {"pretrained": "words", "captions": "fasttext"}


class Resources:
    def __init__(self, job: Job[Params]) -> None:
        self.job, self.folder = job, job.inputs.features
        self._words: dict[Vectors, WordVectors] = {}

    def _built(self, builder: str) -> Path:
        if not (self.folder / builder).is_dir():
            raise EmolibError(
                f"params.yaml: features.{self.job.params.features} lacks `{builder}`, which these settings of "
                f"multimodal need. Add `{builder}: {{}}` under its `build`."
            )
        return self.folder / builder

    def words(self, vectors: Vectors) -> WordVectors:
        if vectors not in self._words:
            folder = self._built(_BUILDERS[vectors]) / (f"fold{self.job.fold.number}" if vectors == "captions" else "")
            self._words[vectors] = TABLES[vectors].read(folder)
        return self._words[vectors]

    @cached_property
    def knowledge(self) -> EmojiKnowledge:
        return EmojiKnowledge.read(self._built("emoji"))

    def check(self, caption: Caption) -> None:
        """Refuse settings that lack their features, before any variant is trained."""
        self._built(_BUILDERS[caption.vectors])
        if caption.knowledge not in (*self.knowledge.descriptions, "own"):
            raise EmolibError(
                f"params.yaml: the emoji knowledge {caption.knowledge!r} comes from EmojiNet. List emojinet under "
                f"`sources`, and set `knowledge: data/raw/emojinet` in features.{self.job.params.features}."
            )

    def embedding(self, caption: Caption) -> Embedding:
        words = self.words(caption.vectors)
        return Embedding(words, self.knowledge.vectors(caption.knowledge, words))

    @cached_property
    def has_emoji(self) -> bool:
        return bool(is_emoji(self.job.tokens.words)[self.job.tokens.ids].any())

    @cached_property
    def images(self) -> ImageFeatures | None:
        """None unless some row's image could be read."""
        if (
            "image" not in self.job.corpus.rows
            or not (np.load(self._built("images") / images.STATES) == images.READ).any()
        ):
            return None
        return ImageFeatures.read(self.folder / "images")

    @cached_property
    def encoder(self) -> ImageEncoder:
        return ImageEncoder.read(self._built("images"))

    def exhibits(self) -> tuple[ReportTable, ...]:
        found = []
        if "image" in self.job.corpus.rows:
            counts = images.tally(np.load(self._built("images") / images.STATES))
            note = "A post whose image cannot be read is trained on and scored without it."
            found.append(
                ReportTable(title="Images", columns=["image", "posts"], rows=[*map(list, counts.items())], note=note)
            )
        if self.knowledge.ratings is not None:
            rows = [
                [
                    f"{kind}, {vectors} vectors",
                    *self.knowledge.agreement(self.knowledge.vectors(kind, self.words(vectors))),
                ]
                for vectors, builder in _BUILDERS.items()
                if (self.folder / builder).is_dir()
                for kind in get_args(Knowledge)
            ]
            note = (
                "The rank correlation of the vectors' cosines with people's ratings, over the pairs that have vectors."
            )
            columns = ["emoji vectors", "Spearman", "pairs"]
            found.append(ReportTable(title="Emoji vectors against EmoSim508", columns=columns, rows=rows, note=note))
        return tuple(found)
