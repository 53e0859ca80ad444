"""A frozen encoder's pooled vector for each row's image, cached by the image's content."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import digest
from emolib.base.progress import say
from emolib.features.image_vectors import ImageVectors
from emolib.featurize.params import BuildRequest
from emolib.pretrained import images
from emolib.pretrained.cache import VectorCache
from emolib.pretrained.images import FrozenImageEncoder, ImageEncoder

Options = ImageEncoder

CHUNK = 64
"""The images between two writes to the cache. One costs as much as dozens of texts."""


def build(options: ImageEncoder, request: BuildRequest) -> ImageVectors:
    rows = request.corpus.rows
    states = np.full(len(rows), images.NOT_GIVEN, np.int8)
    values = None
    if "image_hash" in rows:
        states[rows["image"] != ""] = images.MISSING
        values = _extract(options, rows, states, request.cache)
    say(images.summary(states))
    return ImageVectors(options, states, values)


def _extract(encoder: ImageEncoder, rows: pd.DataFrame, states: np.ndarray, caches: Path | None) -> np.ndarray | None:
    """Return the vectors, if any row has a file, and fill in the states of those rows."""
    fingerprint = repr([encoder.source.fingerprint(), encoder.size, images.VERSION])
    paths = rows["image"].tolist()
    hashes = rows["image_hash"].tolist()

    @cache
    def loaded() -> FrozenImageEncoder:
        network = FrozenImageEncoder(encoder)
        say(f"Encoding images on {network.device}.")
        return network

    def encode(new: np.ndarray) -> np.ndarray:
        for row in new:
            path = Path(paths[row])
            if not path.is_file() or digest(path) != hashes[row]:
                raise EmolibError(
                    f"{path} is not the file that the corpus was made from. Run `dvc repro`, or `dvc pull`."
                )
        found = loaded()([paths[row] for row in new])
        return np.column_stack([found.values, found.states])

    having = np.flatnonzero(rows["image_hash"] != "")
    values = None
    kept = VectorCache(caches, fingerprint, np.float16)
    with kept.alone():  # two entries for one corpus may be built side by side
        for part, vectors in kept.chunks(hashes, having, encode, CHUNK):
            if values is None:
                values = np.zeros((len(rows), vectors.shape[1] - 1), np.float16)
            values[part] = vectors[:, :-1]
            states[part] = vectors[:, -1]
    return values
