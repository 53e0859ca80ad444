"""One vector for each text from a frozen encoder, cached by content."""

from pathlib import Path

import numpy as np

from emolib.base.files import digest
from emolib.base.progress import say
from emolib.features.sentence_vectors import Encoding, SentenceVectors
from emolib.featurize.params import Request
from emolib.pretrained.cache import VectorCache

Options = Encoding


def build(options: Encoding, request: Request) -> SentenceVectors:
    from emolib.features.encoder import SentenceEncoder

    encoder, texts = SentenceEncoder(options), request.corpus.rows["text"].tolist()
    cache = VectorCache(request.cache and request.cache / "sentences", maker(options, encoder.quantised), np.float16)
    encoded: list[int] = []

    def encode(rows: np.ndarray) -> np.ndarray:
        encoded.extend(rows)
        return encoder([texts[row] for row in rows])

    values = cache.of_texts(texts, np.array([len(text) for text in texts]), encode)
    say(f"Encoded {len(encoded):,} new texts; the cache had the other {len(texts) - len(encoded):,}.")
    return SentenceVectors(options, values)


def maker(options: Encoding, quantised: bool) -> str:
    """All that decides a text's vector: the settings, the weights in a folder, the precision and the code."""
    weights, code = Path(options.encoder.name), Path(__file__).parents[2]
    files = [
        code / "features/encoder.py",
        code / "pretrained/int8.py",
        code / "features/emoji_names.py",
        *([weights] if weights.is_dir() else []),
    ]
    return " ".join([options.model_dump_json(), str(quantised), *map(digest, files)])
