"""A frozen ResNet's pooled features for each row's image, cached by the image's content."""

from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import digest
from emolib.base.progress import say, track
from emolib.features.image_vectors import ImageVectors
from emolib.featurize.params import Request
from emolib.pretrained import images
from emolib.pretrained.cache import VectorCache
from emolib.pretrained.images import FrozenResNet, ImageEncoder

Options = ImageEncoder

CHUNK = 256


def build(options: ImageEncoder, request: Request) -> ImageVectors:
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
    local = Path(encoder.resnet.name)
    maker = [encoder.model_dump_json(), str(images.VERSION), digest(local) if local.is_dir() else ""]
    store, resnet = (
        VectorCache(caches and caches / "images", " ".join(maker), np.float16),
        cache(lambda: FrozenResNet(encoder)),
    )

    def encode(chunk: pd.DataFrame, new: np.ndarray) -> np.ndarray:
        paths = chunk["image"].iloc[new].tolist()
        for path, expected in zip(paths, chunk["image_hash"].iloc[new], strict=True):
            if not Path(path).is_file() or digest(Path(path)) != expected:
                raise EmolibError(
                    f"{path} is not the file that the corpus was made from. Run `dvc repro`, or `dvc pull`."
                )
        found = resnet()(paths)
        return np.column_stack([found.values, found.states])

    having, values = np.flatnonzero(rows["image_hash"] != ""), None
    for part in track([having[i : i + CHUNK] for i in range(0, len(having), CHUNK)], "Encoding images"):
        chunk = rows.iloc[part]
        vectors = store.vectors(chunk["image_hash"].tolist(), partial(encode, chunk))
        if values is None:
            values = np.zeros((len(rows), vectors.shape[1] - 1), np.float16)
        values[part], states[part] = vectors[:, :-1], vectors[:, -1]
    return values
