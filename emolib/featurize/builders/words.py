"""Word vectors for a corpus, and for the frequent words that it lacks, since a model will meet those later."""

from pathlib import Path

from pydantic import Field

from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.base.settings import Settings
from emolib.features.word_vectors import WordVectors
from emolib.featurize.params import BuildRequest
from emolib.featurize.vector_files import read_vectors
from emolib.pretrained.batching import pack
from emolib.pretrained.hub import HubModel

GLOVE_SPREAD = 0.38
"""The deviation of GloVe's values. An encoder's vectors are scaled to it, so that the same learning rates suit both."""


class Options(Settings):
    encoder: HubModel | None = None
    """Embed each word with this model, instead of reading `vectors`."""
    keep: int = Field(100_000, ge=0)
    """How many frequent words to keep beside the corpus's own."""


def build(options: Options, request: BuildRequest) -> WordVectors:
    words = request.tokens.words
    if options.encoder:
        vectors = embed(options.encoder, words, options.keep, request.cache)
    elif request.vectors:
        vectors = read_vectors(request.vectors).lower_cased().pruned(options.keep, words)
    else:
        raise EmolibError("`words` needs `vectors` to name a file, or an `encoder`.")
    known = (vectors.find(words) >= 0)[request.tokens.ids].mean()
    say(f"{len(vectors.rows):,} words with {vectors.width}-wide vectors cover {known:.1%} of the corpus's tokens.")
    return vectors.halved()


def embed(source: HubModel, words: list[str], keep: int, cache: Path | None = None) -> WordVectors:
    """Return the mean of the encoder's last layer over each word alone."""
    from emolib.pretrained.texts import FrozenEncoder

    encoder = FrozenEncoder(source)
    say(f"Encoding words on {encoder.device}.")
    tokenizer = encoder.tokenizer
    subwords = [tokenizer.decode([number]).strip().lower() for number in range(len(tokenizer))]
    frequent = [subword for subword in dict.fromkeys(subwords) if subword.isalpha()][:keep]
    vocabulary = sorted({*frequent, *(word.removeprefix("#") or word for word in words)})
    encoded = tokenizer(vocabulary, truncation=True, max_length=16)["input_ids"]
    # A word that the encoder cannot spell, such as an emoji, would get the same vector as every other.
    spelled = {word: ids for word, ids in zip(vocabulary, encoded, strict=True) if tokenizer.unk_token_id not in ids}
    table = encoder.cached(pack(list(spelled.values())), cache)
    table -= table.mean(0)
    return WordVectors({word: i for i, word in enumerate(spelled)}, table * (GLOVE_SPREAD / table.std()))
