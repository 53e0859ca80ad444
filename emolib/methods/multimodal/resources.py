"""What the feature builders made, as a fold's variants use it."""

from functools import cached_property
from itertools import product
from typing import get_args

from emolib.base.errors import EmolibError
from emolib.base.report_table import ReportTable
from emolib.features.bundle import required
from emolib.features.emoji import EmojiKnowledge, Knowledge
from emolib.features.word_vectors import WordVectors
from emolib.methods.multimodal.inputs import CaptionVectors
from emolib.methods.multimodal.params import Caption, Params, Vectors
from emolib.pretrained import images
from emolib.pretrained.images import ImageEncoder, ImageFeatures
from emolib.text.captions import is_emoji
from emolib.training.job import Job


class Resources:
    def __init__(self, job: Job[Params]) -> None:
        self.job = job
        self.features = job.features

    def words(self, vectors: Vectors) -> WordVectors:
        if vectors == "captions":
            return required(self.features.fasttext, "fasttext")[self.job.fold.number]
        return required(self.features.words, "words")

    @property
    def knowledge(self) -> EmojiKnowledge:
        return required(self.features.emoji, "emoji")

    def check(self, caption: Caption) -> None:
        """Refuse settings that lack their features, before any variant is trained."""
        self.words(caption.vectors)
        if caption.knowledge not in (*self.knowledge.descriptions, "own"):
            raise EmolibError(
                f"params.yaml: the emoji knowledge {caption.knowledge!r} comes from EmojiNet. List emojinet under "
                f"`sources`, and set `knowledge: data/raw/emojinet` in features.{self.job.params.features}."
            )

    def embedding(self, caption: Caption) -> CaptionVectors:
        words = self.words(caption.vectors)
        return CaptionVectors(words, self.knowledge.vectors(caption.knowledge, words))

    @cached_property
    def has_emoji(self) -> bool:
        return bool(is_emoji(self.job.tokens.words)[self.job.tokens.ids].any())

    @cached_property
    def images(self) -> ImageFeatures | None:
        """It is None unless some row's image could be read."""
        if "image" not in self.job.corpus.rows:
            return None
        return required(self.features.images, "images").readable

    @property
    def encoder(self) -> ImageEncoder:
        return required(self.features.images, "images").encoder

    def report_tables(self) -> tuple[ReportTable, ...]:
        tables = []
        if "image" in self.job.corpus.rows:
            tables.append(self._image_counts())
        if self.knowledge.ratings is not None:
            tables.append(self._emoji_agreement())
        return tuple(tables)

    def _image_counts(self) -> ReportTable:
        counts = images.tally(required(self.features.images, "images").states)
        note = "A post whose image cannot be read is trained on and scored without it."
        return ReportTable(title="Images", columns=["image", "posts"], rows=[*map(list, counts.items())], note=note)

    def _emoji_agreement(self) -> ReportTable:
        built: dict[Vectors, object] = {"pretrained": self.features.words, "captions": self.features.fasttext}
        rows = []
        for vectors, kind in product(built, get_args(Knowledge)):
            if built[vectors] is not None:
                agreement = self.knowledge.agreement(self.knowledge.vectors(kind, self.words(vectors)))
                rows.append([f"{kind}, {vectors} vectors", *agreement])
        note = "The rank correlation of the vectors' cosines with people's ratings, over the pairs that have vectors."
        columns = ["emoji vectors", "Spearman", "pairs"]
        return ReportTable(title="Emoji vectors against EmoSim508", columns=columns, rows=rows, note=note)
