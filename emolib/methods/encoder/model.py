"""The saved model: a tokenizer, a network for ONNX Runtime, and the stacker of its logits and other base models'."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from pydantic import Field
from safetensors.numpy import load_file, save_file

from emolib.base.files import write_json
from emolib.base.progress import say
from emolib.base.settings import Settings
from emolib.corpus import Tasks
from emolib.features.tfidf import Tfidf
from emolib.methods.encoder.earlier_rows import with_earlier_rows
from emolib.methods.encoder.stacking import HEAD, IMAGE, NETWORK, NGRAMS, Probe, Stacker, context
from emolib.pretrained.hub import SAVED
from emolib.pretrained.images import NOT_GIVEN, FrozenImageEncoder, ImageEncoder, summary
from emolib.pretrained.runtime import OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.training.link import Link
from emolib.training.scorer import Scorer, Texts

CONFIG = "design.json"
PROBES = "probes.safetensors"


class EncoderConfig(Settings, populate_by_name=True):
    encoder: str
    revision: str | None
    """These two name what it was made from. Prediction needs neither."""
    int8: bool
    name_emoji: bool
    earlier_rows: int = 0
    centre: tuple[float, ...]
    """The network's mean logits."""
    stacker: Stacker = Field(alias="mix")
    link: Link
    images: ImageEncoder | None


@dataclass(frozen=True)
class EncoderModel(Scorer):
    tasks: Tasks
    config: EncoderConfig
    tokenizer: SubwordTokenizer
    network: OnnxNetwork
    tfidf: Tfidf
    probes: dict[str, Probe]

    @property
    def max_tokens(self) -> int | None:
        return self.tokenizer.max_tokens

    @property
    def sees_images(self) -> bool:
        return self.config.images is not None

    def count_truncated(self, texts: Texts) -> int:
        return self.tokenizer.count_truncated(texts.rows["text"].tolist())

    def score(self, texts: Texts) -> np.ndarray:
        rows = texts.rows
        tokens = self.tokenizer(rows["text"].tolist())
        tokens = with_earlier_rows(tokens, rows, self.config.earlier_rows, self.tokenizer.max_tokens)
        if HEAD in self.probes:
            logits = self.probes[HEAD](np.hstack(self.network.with_vectors(tokens)))
        else:
            logits = self.network(tokens)
        base_logits = {NETWORK: logits, NGRAMS: self.probes[NGRAMS](self.tfidf.transform(texts.tokens))}
        if "document" in rows:
            base_logits |= context(logits - self.config.centre, rows)
        if self.sees_images and "image" in rows and (rows["image"] != "").any():
            images = self._image_encoder(rows["image"].tolist())
            if (images.states > NOT_GIVEN).any():
                say(f"{summary(images.states)} A row whose image cannot be read is scored without it.")
            base_logits[IMAGE] = self.probes[IMAGE].of_images(images)
        return self.config.link(self.tasks, self.config.stacker(base_logits))

    @cached_property
    def _image_encoder(self) -> FrozenImageEncoder:
        assert self.config.images
        return FrozenImageEncoder(self.config.images)


def write(
    folder: Path, config: EncoderConfig, tokenizer: SubwordTokenizer, tfidf: Tfidf, probes: dict[str, Probe]
) -> None:
    """Write all but the network."""
    write_json(folder / CONFIG, config.model_dump(mode="json", by_alias=True))
    tokenizer.write(folder)
    tfidf.write(folder)
    arrays = {f"{name}.{part}": array for name in probes for part, array in vars(probes[name]).items()}
    save_file(arrays, folder / PROBES)


def load(folder: Path, tasks: Tasks) -> EncoderModel:
    config = EncoderConfig.model_validate_json((folder / CONFIG).read_bytes(), context=SAVED)
    arrays = load_file(folder / PROBES)
    names = [name for name in (HEAD, NGRAMS, IMAGE) if f"{name}.bias" in arrays]
    probes = {name: Probe(arrays[f"{name}.weight"], arrays[f"{name}.bias"]) for name in names}
    tokenizer = SubwordTokenizer.read(folder, config.name_emoji)
    return EncoderModel(tasks, config, tokenizer, OnnxNetwork(folder), Tfidf.read(folder), probes)
