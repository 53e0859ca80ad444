"""The saved model: the encoder as a Hugging Face folder, and the head that it was trained with."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from emolib.corpus import Tasks
from emolib.pretrained.backbone import Backbone
from emolib.pretrained.texts import FrozenEncoder
from emolib.training.scorer import Scorer, Texts

MAX_TOKENS = 256


@dataclass(frozen=True)
class BackboneModel(Scorer):
    """It scores a text as a row of no particular part, with each label's mean bias."""

    backbone: Backbone

    def score(self, texts: Texts) -> np.ndarray:
        tokens = self.backbone.tokenizer(MAX_TOKENS)(texts.rows["text"].tolist())
        vectors = FrozenEncoder(self.backbone.encoder)(tokens)
        return expit(self.backbone.head(vectors))


def load(folder: Path, tasks: Tasks) -> BackboneModel:
    return BackboneModel(Backbone.read(folder))
