"""The saved model: the network, the lexicon, the word vectors and the sentence encoder's config."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emolib.corpus import Tasks
from emolib.features.encoder import SentenceEncoder
from emolib.features.sentence_vectors import Encoding
from emolib.features.word_vectors import WordVectors
from emolib.lexicons.matcher import hashed
from emolib.lexicons.table import Lexicon
from emolib.methods.meda.inputs import EmotionWords, Sentences
from emolib.methods.meda.network import MedaFs
from emolib.methods.meda.params import MedaConfig
from emolib.nn.saving import NetworkFormat
from emolib.pretrained.device import device_of, resolve
from emolib.training.scorer import Scorer, Texts

FORMAT = NetworkFormat(MedaConfig, "network.json")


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
        config = self.network.config
        rows = np.arange(len(texts.rows))
        words = EmotionWords.find(texts.tokens, [(self.lexicon, rows)], self.vectors, config.slots)
        general = self.encoder(texts.rows["text"].tolist())
        sentences = Sentences.of(texts.rows, general, words, config, device_of(self.network))
        return self.network.fuse(self.network.levels(sentences, rows))


def save(network: MedaFs, lexicon: Lexicon, vectors: WordVectors, encoding: Encoding, folder: Path) -> None:
    FORMAT.save(folder, network.config, network)
    hashed(lexicon).write(folder)
    vectors.write(folder)
    encoding.write(folder)


def load(folder: Path, tasks: Tasks) -> MedaModel:
    weights = FORMAT.read_weights(folder)
    lexicon = Lexicon.read(folder)
    vectors = WordVectors.read(folder)
    encoding = Encoding.read(folder)
    general_size = len(weights["sentence.encoders.standardise.mean"])
    word_size = vectors.width + lexicon.entries["category"].nunique()
    network = MedaFs(len(tasks.targets), general_size, word_size, FORMAT.read_config(folder))
    network.load_state_dict(weights)
    return MedaModel(network.to(resolve()), SentenceEncoder(encoding), lexicon, vectors)
