"""Running the builders of a `features` entry."""

from pathlib import Path

from emolib.base.device import using
from emolib.corpus import Corpus
from emolib.features.bundle import Features
from emolib.featurize.params import BUILDERS, BuildRequest, FeatureParams
from emolib.text.tokens import Tokens


def featurize(corpus: Corpus, tokens: Tokens, params: FeatureParams, cache: Path | None = None) -> Features:
    """Build the vectors that `params` asks for. With a `cache` folder, a text or an image is encoded only once."""
    request = BuildRequest(corpus, tokens, params.vectors, params.knowledge, cache)
    with using(params.device):
        built = {name: BUILDERS.load(name).build(options, request) for name, options in params.build.items()}
    return Features.of(built)
