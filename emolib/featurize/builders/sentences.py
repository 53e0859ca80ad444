"""One vector for each text from a frozen encoder, cached by content."""

from emolib.base.progress import say
from emolib.features.sentence_vectors import Encoding, SentenceVectors
from emolib.featurize.params import BuildRequest

Options = Encoding


def build(options: Encoding, request: BuildRequest) -> SentenceVectors:
    from emolib.features.encoder import SentenceEncoder

    sentences = SentenceEncoder(options)
    say(f"Encoding sentences on {sentences.encoder.device}.")
    tokens = sentences.tokenize(request.corpus.rows["text"].tolist())
    return SentenceVectors(options, sentences.encoder.cached(tokens, request.cache))
