"""The saved model: the network, the lexicon, the word vectors and the sentence encoder's settings."""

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
from emolib.lexicons.matcher import hashed
from emolib.lexicons.table import Lexicon
from emolib.methods.meda.inputs import EmotionWords, Sentences
from emolib.methods.meda.network import MedaFs
from emolib.methods.meda.params import Network
from emolib.training.scorer import Scorer, Texts

WEIGHTS, SETTINGS = "weights.safetensors", "network.json"


@dataclass(frozen=True)
class MedaModel(Scorer):
    network: MedaFs
    encoder: SentenceEncoder
    lexicon: Lexicon
    vectors: WordVectors

    @property
    def max_tokens(self) -> int:
        return self.encoder.settings.max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        settings, rows = self.network.settings, np.arange(len(texts.rows))
        words = EmotionWords.find(texts.tokens, [(self.lexicon, rows)], self.vectors, settings.slots)
        general = self.encoder(texts.rows["text"].tolist())
        sentences = Sentences.of(texts.rows, general, words, settings, torch.device("cpu"))
        return self.network.fuse(self.network.levels(sentences, rows))


def save(network: MedaFs, lexicon: Lexicon, vectors: WordVectors, encoding: Encoding, folder: Path) -> None:
    save_file({name: tensor.cpu() for name, tensor in network.state_dict().items()}, folder / WEIGHTS)
    write_json(folder / SETTINGS, network.settings.model_dump())
    hashed(lexicon).write(folder)
    vectors.write(folder)
    encoding.write(folder)


def load(folder: Path, tasks: Tasks) -> MedaModel:
    settings, weights = Network.model_validate_json((folder / SETTINGS).read_bytes()), load_file(folder / WEIGHTS)
    lexicon, vectors, encoding = Lexicon.read(folder), WordVectors.read(folder), Encoding.read(folder)
    general_size = len(weights["sentence.encoders.standardise.mean"])
    network = MedaFs(len(tasks.targets), general_size, vectors.width + lexicon.entries["category"].nunique(), settings)
    network.load_state_dict(weights)
    return MedaModel(network, SentenceEncoder(encoding), lexicon, vectors)
