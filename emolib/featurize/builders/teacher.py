"""The scores that an experiment with `method: backbone`, whose model `knowledge` names, gives a corpus's rows."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field
from scipy.special import expit

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings, Share
from emolib.corpus import Corpus, parts_of
from emolib.features.teacher import TeacherScores
from emolib.featurize.params import BuildRequest
from emolib.text.dealing import uniform

if TYPE_CHECKING:
    from emolib.pretrained.backbone import Backbone


class Options(Settings):
    parts: dict[str, Share] = {}
    """The share of each part's rows that the teacher reads. By default it reads every row."""
    labels: tuple[str, ...] = ()
    """By default it scores every label that it shares with the corpus."""
    max_tokens: int = Field(64, ge=4)


def build(options: Options, request: BuildRequest) -> TeacherScores:
    from emolib.pretrained.backbone import Backbone

    if request.knowledge is None:
        raise EmolibError("The builder `teacher` reads the model that `knowledge` names, as in data/models/NAME.")
    corpus = request.corpus
    teacher = Backbone.read(request.knowledge)
    shared = [label for label in corpus.tasks.targets if label in teacher.head.labels]
    if unknown := [label for label in options.labels if label not in shared]:
        raise EmolibError(f"The teacher and the corpus do not both have the label {unknown[0]!r}.")
    if not shared:
        raise EmolibError("The teacher knows none of the corpus's labels.")
    labels = list(options.labels) or shared

    rows = _chosen(corpus, options.parts)
    vectors = _vectors(teacher, corpus.rows["text"].iloc[rows].tolist(), options.max_tokens)
    biases = teacher.head.biases_for(parts_of(corpus.rows, outer=True).iloc[rows])
    scores = expit(vectors @ teacher.head.weight + biases)
    values = np.full(corpus.targets.shape, np.nan, np.float32)
    columns = [corpus.tasks.targets.index(label) for label in labels]
    values[np.ix_(rows, np.array(columns))] = scores[:, [teacher.head.labels.index(label) for label in labels]]
    return TeacherScores(values)


def _chosen(corpus: Corpus, shares: dict[str, float]) -> np.ndarray:
    if not shares:
        return np.arange(len(corpus.rows))
    parts = parts_of(corpus.rows, outer=True)
    if unknown := shares.keys() - set(parts):
        raise EmolibError(f"`parts` names {min(unknown)!r}, but the corpus's parts are {', '.join(parts.unique())}.")
    return np.flatnonzero(uniform(corpus.rows["text"], "teacher") < parts.map(shares).fillna(0).to_numpy())


def _vectors(teacher: Backbone, texts: list[str], max_tokens: int) -> np.ndarray:
    """On a processor, ONNX Runtime's 8-bit integers take half the time of torch's floats."""
    from emolib.pretrained import export
    from emolib.pretrained.runtime import OnnxNetwork
    from emolib.pretrained.texts import FrozenEncoder

    tokens = teacher.tokenizer(max_tokens)(texts)
    encoder = FrozenEncoder(teacher.encoder, attention="eager")
    if encoder.device.type != "cpu":
        return encoder(tokens)
    sample = export.sample_of(tokens, np.random.default_rng(0).permutation(len(texts)), max_tokens)
    with TemporaryDirectory() as scratch:
        export.save_encoder(encoder.model, sample, Path(scratch))
        return OnnxNetwork(Path(scratch))(tokens)
