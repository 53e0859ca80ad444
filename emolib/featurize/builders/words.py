"""Word vectors for a corpus, and for the frequent words that it lacks, since a model will meet those later."""

import numpy as np
from pydantic import Field

from emolib.base.errors import EmolibError
from emolib.base.progress import say, track
from emolib.base.settings import Settings
from emolib.features.word_vectors import WordVectors
from emolib.featurize.params import Request
from emolib.featurize.vector_files import read_vectors
from emolib.pretrained.hub import HubModel

GLOVE_SPREAD = 0.38
"""The deviation of GloVe's values. An encoder's vectors are scaled to it, so that the same learning rates suit both."""


class Options(Settings):
    encoder: HubModel | None = None
    """Embed each word with this model, instead of reading `vectors`."""
    keep: int = Field(100_000, ge=0)
    """How many frequent words to keep beside the corpus's own."""


def build(options: Options, request: Request) -> WordVectors:
    words = request.tokens.words
    if options.encoder:
        vectors = embed(options.encoder, words, options.keep)
    elif request.vectors:
        vectors = read_vectors(request.vectors).lower_cased().pruned(options.keep, words)
    else:
        raise EmolibError("`words` needs `vectors` to name a file, or an `encoder`.")
    known = (vectors.find(words) >= 0)[request.tokens.ids].mean()
    say(f"{len(vectors.rows):,} words with {vectors.width}-wide vectors cover {known:.1%} of the corpus's tokens.")
    return vectors.halved()


def embed(encoder: HubModel, words: list[str], keep: int) -> WordVectors:
    """The mean of the encoder's last layer over each word alone."""
    import torch

    tokenizer, model = encoder.load("AutoTokenizer"), encoder.load("AutoModel", dtype=torch.float32).eval()
    pieces = [tokenizer.decode([number]).strip().lower() for number in range(len(tokenizer))]
    frequent = [piece for piece in dict.fromkeys(pieces) if piece.isalpha()][:keep]
    vocabulary = sorted({*frequent, *(word.removeprefix("#") or word for word in words)})
    encoded = tokenizer(vocabulary, truncation=True, max_length=16)["input_ids"]
    # A word that the encoder cannot spell, such as an emoji, would get the same vector as every other.
    spelled = [(word, ids) for word, ids in zip(vocabulary, encoded, strict=True) if tokenizer.unk_token_id not in ids]
    lengths = np.array([len(ids) for _, ids in spelled])
    alike = [np.flatnonzero(lengths == length) for length in np.unique(lengths)]  # so nothing is padded
    table = np.zeros((len(spelled), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for batch in track([rows[i : i + 512] for rows in alike for i in range(0, len(rows), 512)], "Embedding words"):
            table[batch] = model(torch.tensor([spelled[i][1] for i in batch])).last_hidden_state.mean(1).numpy()
    table -= table.mean(0)
    return WordVectors({word: i for i, (word, _) in enumerate(spelled)}, table * (GLOVE_SPREAD / table.std()))
