"""fastText (skip-gram), trained for each fold on that fold's training texts alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from pydantic import PositiveInt

from emolib.base.parallel import cores, spread
from emolib.base.progress import track
from emolib.base.settings import Settings
from emolib.features.subwords import LONGEST, SHORTEST, SubwordsByFold, SubwordVectors
from emolib.featurize.builders.words import GLOVE_SPREAD
from emolib.featurize.params import BuildRequest
from emolib.text.tokens import Tokens

BUCKETS_A_WORD = 10
MOST_BUCKETS = 500_000
CHUNK = 10_000


class Options(Settings):
    width: PositiveInt = 100
    window: PositiveInt = 5
    min_count: PositiveInt = 2
    epochs: PositiveInt | None = None
    """By default enough to read a million tokens, but at least 5 and at most 50."""
    seed: int = 0


def build(options: Options, request: BuildRequest) -> SubwordsByFold:
    folds = request.corpus.fits()
    texts = [request.tokens.take(fold.train) for fold in folds]
    fitted = spread(partial(fit, options=options), texts, min(cores(), len(folds)))
    return SubwordsByFold(track(fitted, "fastText", len(folds)))


@dataclass(frozen=True)
class _Sentences:
    """This yields lists of words, made a few at a time on each of gensim's passes."""

    tokens: Tokens

    def __iter__(self) -> Iterator[list[str]]:
        for start in range(0, len(self.tokens), CHUNK):
            yield from self.tokens.take(np.arange(start, min(start + CHUNK, len(self.tokens)))).to_lists()


def fit(tokens: Tokens, options: Options) -> SubwordVectors:
    from gensim.models import FastText

    counts = np.bincount(tokens.ids)
    least = min(options.min_count, int(counts.max()))
    trained = FastText(
        _Sentences(tokens),
        sg=1,
        vector_size=options.width,
        window=options.window,
        min_count=least,
        min_n=SHORTEST,
        max_n=LONGEST,
        bucket=min(MOST_BUCKETS, BUCKETS_A_WORD * int((counts >= least).sum())),
        alpha=0.05,
        epochs=options.epochs or min(50, max(5, math.ceil(1e6 / len(tokens.ids)))),
        seed=options.seed,
        workers=1,  # with more, gensim does not repeat itself
    ).wv
    # Vectors from few texts share one large direction, which would drown their differences.
    centre = trained.vectors.mean(0)
    scale = GLOVE_SPREAD / ((trained.vectors - centre).std() or 1)
    table = ((trained.vectors - centre) * scale).astype(np.float16)
    ngrams = ((trained.vectors_ngrams - centre) * scale).astype(np.float16)
    return SubwordVectors(trained.key_to_index, table, ngrams)
