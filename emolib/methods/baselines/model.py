"""A saved baseline: its network, the word vectors and the sentence encoder's settings."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from emolib.base.files import write_json
from emolib.corpus import Tasks
from emolib.features.encoder import SentenceEncoder
from emolib.features.sentence_vectors import Encoding
from emolib.features.word_vectors import WordVectors
from emolib.methods.baselines.base import Baseline, Design, Examples
from emolib.methods.baselines.bp_mll import BpMll
from emolib.methods.baselines.dpcnn import Dpcnn
from emolib.methods.baselines.han import Han
from emolib.methods.baselines.sgm import Sgm
from emolib.training.scorer import Scorer, Texts

WEIGHTS, DESIGN = "weights.safetensors", "design.json"
NETWORKS: dict[str, type[Baseline]] = {"bp_mll": BpMll, "dpcnn": Dpcnn, "han": Han, "sgm": Sgm}


@dataclass(frozen=True)
class BaselineModel(Scorer):
    design: Design
    network: Baseline
    vectors: WordVectors
    encoder: SentenceEncoder | None

    @property
    def max_tokens(self) -> int:
        return (self.encoder.settings if self.encoder else self.design.network).max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        sentences = torch.from_numpy(self.encoder(texts.rows["text"].tolist())) if self.encoder else torch.empty(0)
        examples = Examples.of(self.design, texts.rows, texts.tokens, self.vectors, sentences)
        return self.network.predict(examples, np.arange(len(texts.rows)))[0]


def save(design: Design, network: Baseline, vectors: WordVectors, encoding: Encoding, folder: Path) -> None:
    save_file({name: tensor.cpu() for name, tensor in network.state_dict().items()}, folder / WEIGHTS)
    write_json(folder / DESIGN, design.model_dump())
    vectors.write(folder)
    if isinstance(network, BpMll):
        encoding.write(folder)


def load(folder: Path, tasks: Tasks) -> BaselineModel:
    design = Design.model_validate_json((folder / DESIGN).read_bytes())
    network = NETWORKS[design.variant](design)
    network.load_state_dict(load_file(folder / WEIGHTS))
    encoder = SentenceEncoder(Encoding.read(folder)) if isinstance(network, BpMll) else None
    return BaselineModel(design, network, WordVectors.read(folder), encoder)
