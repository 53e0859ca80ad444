"""A saved baseline: its network, the word vectors and the sentence encoder's settings."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from emolib.corpus import Tasks
from emolib.features.encoder import SentenceEncoder
from emolib.features.sentence_vectors import Encoding
from emolib.features.word_vectors import WordVectors
from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples
from emolib.methods.baselines.bp_mll import BpMll
from emolib.methods.baselines.datn import Datn
from emolib.methods.baselines.dpcnn import Dpcnn
from emolib.methods.baselines.han import Han
from emolib.methods.baselines.sgm import Sgm
from emolib.methods.baselines.sgm_ifc import SgmIfc
from emolib.nn.saving import NetworkFormat
from emolib.pretrained.device import device_of, resolve
from emolib.training.scorer import Scorer, Texts

FORMAT = NetworkFormat(
    BaselineConfig, "design.json", aliases={"attention.project": "attention.0", "attention.context": "attention.2"}
)
NETWORKS: dict[str, type[Baseline]] = {
    "bp_mll": BpMll,
    "dpcnn": Dpcnn,
    "han": Han,
    "sgm": Sgm,
    "datn": Datn,
    "sgm_ifc": SgmIfc,
}


@dataclass(frozen=True)
class BaselineModel(Scorer):
    config: BaselineConfig
    network: Baseline
    vectors: WordVectors
    encoder: SentenceEncoder | None

    @property
    def max_tokens(self) -> int:
        return (self.encoder.settings if self.encoder else self.config.network).max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        sentences = torch.from_numpy(self.encoder(texts.rows["text"].tolist())) if self.encoder else torch.empty(0)
        examples = Examples.of(
            self.config, texts.rows, texts.tokens, self.vectors, sentences.to(device_of(self.network))
        )
        return self.network.predict(examples, np.arange(len(texts.rows)))[0]


def save(config: BaselineConfig, network: Baseline, vectors: WordVectors, encoding: Encoding, folder: Path) -> None:
    FORMAT.save(folder, config, network)
    vectors.write(folder)
    if isinstance(network, BpMll):
        encoding.write(folder)


def load(folder: Path, tasks: Tasks) -> BaselineModel:
    config = FORMAT.read_config(folder)
    network = NETWORKS[config.variant](config)
    network.load_state_dict(FORMAT.read_weights(folder))
    encoder = SentenceEncoder(Encoding.read(folder)) if isinstance(network, BpMll) else None
    return BaselineModel(config, network.to(resolve()), WordVectors.read(folder), encoder)
