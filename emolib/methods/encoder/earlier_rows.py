"""Putting the rows that come before a text in its document, such as a dialogue's earlier turns, in front of it."""

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.pretrained.batching import pack
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.text.tokens import Tokens


def separator(tokenizer: SubwordTokenizer) -> int:
    """Return the token that ends each text. The network finds a row's own tokens by it."""
    special = tokenizer.backend.encode("").ids
    if len(set(special)) != 2 or len(special) != 2:
        raise EmolibError("`earlier_rows` needs an encoder that marks a text's start and its end, as BERT does.")
    return special[1]


def with_earlier_rows(tokens: Tokens, rows: pd.DataFrame, count: int, max_tokens: int) -> Tokens:
    """Return `[CLS] earlier [SEP] earlier [SEP] own [SEP]` for each row, less the oldest tokens that do not fit.

    A document's rows are adjacent and in order. Where a split cuts through one, no row reads the other side.
    """
    if not count or "document" not in rows:
        return tokens
    places = rows.filter(["document", "split"]).to_numpy(object)
    starts = np.append(True, (places[1:] != places[:-1]).any(1) | (places[1:, 0] == ""))
    first = np.maximum.accumulate(np.where(starts, np.arange(len(rows)), 0))
    texts = [ids.tolist() for ids in np.split(tokens.ids, tokens.offsets[1:-1])]
    joined = []
    for row, own in enumerate(texts):
        read = [token for text in texts[max(first[row], row - count) : row + 1] for token in text[1:]]
        joined.append([own[0], *read[1 - max_tokens :]])
    return pack(joined)
