"""A finished text classifier as a saved model: one tokenizer and one network, whose logits its variants share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emolib.base.files import write_json
from emolib.base.settings import Settings
from emolib.corpus import Task, Tasks
from emolib.pretrained.runtime import GRAPH, OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.ready.catalog import CONFIG
from emolib.text.tokenizer import Tokenizer
from emolib.training.card import CLASSIFIER, ModelCard, seal
from emolib.training.decision import Decision
from emolib.training.link import task_scores
from emolib.training.scorer import Scorer, Texts


class Readout(Settings):
    """A variant's logits are `logits[:, columns] * scale + bias`, so that it can be calibrated after the export."""

    columns: tuple[int, ...]
    scale: tuple[float, ...] = (1.0,)
    bias: tuple[float, ...] = (0.0,)

    def __call__(self, logits: np.ndarray) -> np.ndarray:
        return (logits[:, list(self.columns)] * self.scale + self.bias).astype(np.float32)


class ClassifierConfig(Settings):
    readout: Readout
    name_emoji: bool
    verbatim: bool = False
    description: str = ""
    """`emolib list` shows this line."""
    languages: tuple[str, ...] = ()
    """These are the languages that the model was taught, as ISO 639 codes. There are none if they are not known."""
    encoder_for: tuple[str, ...] = ()
    """Its encoder is the `frozen` preset's default for these languages."""


@dataclass(frozen=True)
class Variant:
    name: str
    task: Task
    readout: Readout
    decision: Decision = Decision()  # noqa: RUF009


@dataclass(frozen=True)
class Classifier(Scorer):
    task: Task
    config: ClassifierConfig
    tokenizer: SubwordTokenizer
    network: OnnxNetwork

    @property
    def max_tokens(self) -> int | None:
        return self.tokenizer.max_tokens

    @property
    def verbatim(self) -> bool:
        return self.tokenizer.verbatim

    def count_truncated(self, texts: Texts) -> int:
        return self.tokenizer.count_truncated(texts.rows["text"].tolist())

    def score(self, texts: Texts) -> np.ndarray:
        logits = self.network(self.tokenizer(texts.rows["text"].tolist()))
        return task_scores(self.task, self.config.readout(logits))


def write(
    folder: Path,
    name: str,
    tokenizer: SubwordTokenizer,
    variants: Sequence[Variant],
    description: str = "",
    languages: Sequence[str] = (),
    encoder_for: Sequence[str] = (),
) -> None:
    """Make a saved model of a folder that holds an exported network, and hash all that is in it.

    The first variant is the headline one. Each other gets a folder inside, without a network or tokenizer of its own.
    """
    tokenizer.write(folder)
    for variant in variants:
        own = folder if variant is variants[0] else folder / variant.name
        config = ClassifierConfig(
            readout=variant.readout,
            name_emoji=tokenizer.name_emoji,
            verbatim=tokenizer.verbatim,
            description=description,
            languages=languages,
            encoder_for=encoder_for,
        )
        write_json(own / CONFIG, config.model_dump(mode="json"))
        ModelCard(
            experiment=name,
            method=CLASSIFIER,
            variant=variant.name,
            tasks=(variant.task,),
            language=",".join(languages),
            tokenizer=Tokenizer(),
            decision=variant.decision,
        ).write(own)
    seal(folder)


def read_config(folder: Path) -> ClassifierConfig:
    return ClassifierConfig.model_validate_json((folder / CONFIG).read_bytes())


def load(folder: Path, tasks: Tasks) -> Classifier:
    config = read_config(folder)
    if not (folder / GRAPH).exists():  # a variant's folder lies inside its model's
        folder = folder.resolve().parent
        ModelCard.read(folder).verify(folder)
    tokenizer = SubwordTokenizer.read(folder, config.name_emoji, config.verbatim)
    return Classifier(tasks[0], config, tokenizer, OnnxNetwork(folder))
