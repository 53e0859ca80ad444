"""Pruning a Unigram vocabulary, whose embeddings are most of a multilingual encoder's weights."""

import json
from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from emolib.base.errors import EmolibError
from emolib.pretrained.tokenizer import SubwordTokenizer


def prune(tokenizer: SubwordTokenizer, texts: Sequence[str], size: int) -> tuple[SubwordTokenizer, np.ndarray]:
    """Return a tokenizer of `size` tokens, and each token's old id, which is its row of the embeddings.

    Special tokens and single characters stay, so no text gains an unknown token. Then come the tokens that `texts`
    use most, and then those that the vocabulary itself holds likeliest. A word that loses its token is spelt in
    shorter ones.
    """
    spec = json.loads(tokenizer.backend.to_str())
    if spec["model"]["type"] != "Unigram":
        raise EmolibError(f"Only a Unigram vocabulary can be pruned, and this one is {spec['model']['type']}.")
    vocabulary = spec["model"]["vocab"]  # [token, log probability]
    special = [*tokenizer.backend.encode("").ids, spec["model"]["unk_id"]]
    needed = np.array([len(token) == 1 for token, _ in vocabulary])
    needed[: max(special) + 1] = True  # so these keep their ids, which the template and the model's config name
    if needed.sum() > size:
        raise EmolibError(f"The special tokens and single characters alone are {needed.sum():,}, more than {size:,}.")
    counts = np.bincount(tokenizer(texts).ids, minlength=len(vocabulary))[: len(vocabulary)]
    likelihood = np.array([score for _, score in vocabulary])
    kept = np.sort(np.lexsort((-likelihood, -counts, ~needed))[:size])
    spec["model"]["vocab"] = [vocabulary[old] for old in kept]
    spec["added_tokens"] = [token for token in spec["added_tokens"] if token["id"] <= max(special)]
    return SubwordTokenizer(Tokenizer.from_str(json.dumps(spec)), tokenizer.name_emoji), kept
