"""One vector for each text from a frozen encoder, cached by content."""

from pathlib import Path

import numpy as np

from emolib.base.files import digest
from emolib.base.progress import say, track
from emolib.features.cache import VectorCache
from emolib.features.params import Request
from emolib.features.sentence_vectors import Encoding, write_vectors

Options = Encoding

CHUNK = 1024
"""Texts between two writes to the cache, which is as much as a kill loses."""


def build(options: Encoding, request: Request, folder: Path) -> None:
    from emolib.features.encoder import SentenceEncoder

    encoder, texts = SentenceEncoder(options), request.corpus.rows["text"].tolist()
    cache = VectorCache(request.cache / "sentences", maker(options, encoder.quantised), np.float16)
    encoded: list[str] = []

    def vectors(chunk: list[str]) -> np.ndarray:
        def encode(positions: list[int]) -> np.ndarray:
            encoded.extend(new := [chunk[i] for i in positions])
            return encoder(new)

        return cache.vectors(chunk, encode)

    order = np.argsort([len(text) for text in texts], kind="stable")  # texts of like length fill the batches
    chunks = [[texts[i] for i in order[start : start + CHUNK]] for start in range(0, len(texts), CHUNK)]
    table = np.concatenate([vectors(chunk) for chunk in track(chunks, "Encoding sentences")])
    say(f"Encoded {len(encoded):,} new texts; the cache had the other {len(texts) - len(encoded):,}.")
    write_vectors(table[np.argsort(order)], folder)
    options.write(folder)


def maker(options: Encoding, quantised: bool) -> str:
    """All that decides a text's vector: the settings, the weights in a folder, the precision and the code."""
    weights, code = Path(options.encoder.name), Path(__file__).parents[1]
    files = [code / "encoder.py", code / "int8.py", *([weights] if weights.is_dir() else [])]
    return " ".join([options.model_dump_json(), str(quantised), *map(digest, files)])
