"""Finding a lexicon's words and phrases in many texts at once."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from emolib.lexicons.table import Lexicon
from emolib.text.hashing import ngram_keys, word_keys
from emolib.text.tokenizer import Tokenizer
from emolib.text.tokens import Tokens

_JOINT = re.compile(r"(?<=\w)_(?=\w)")  # as in fed_up, but not in ^_^


@dataclass(frozen=True)
class Matches:
    """One element a match, in reading order."""

    text: np.ndarray
    start: np.ndarray  # a position in Tokens.ids
    length: np.ndarray
    term: np.ndarray  # a row of Matcher.values


class Matcher:
    """Terms are tokenised as texts are, with `_` as a space. Terms that then read alike share their mean value."""

    def __init__(self, lexicon: Lexicon) -> None:
        term, terms = pd.factorize(lexicon.entries["term"])
        category, categories = pd.factorize(lexicon.entries["category"], sort=True)
        phrases = Tokenizer()([_JOINT.sub(" ", term) for term in terms.tolist()])
        self._longest = int(phrases.lengths.max(initial=1))
        self._hashtags = {word for word in phrases.words if word.startswith("#")}

        keys, owners = np.zeros(len(phrases), np.uint64), phrases.owners
        for n, starts, grams in ngram_keys(word_keys(phrases.words)[phrases.ids], phrases.lengths, self._longest):
            whole = phrases.lengths[owners[starts]] == n
            keys[owners[starts[whole]]] = grams[whole]
        row, distinct = pd.factorize(keys)
        self._index = pd.Index(distinct)

        self.categories: list[str] = categories.tolist()
        cell, size = row[term] * len(categories) + category, len(distinct) * len(categories)
        sums, counts = (np.bincount(cell, weights, size) for weights in (lexicon.entries["value"], None))
        self.values = (sums / np.maximum(counts, 1)).astype(np.float32).reshape(len(distinct), len(categories))
        """(terms, categories)"""

    def find(self, tokens: Tokens, nested: bool = False) -> Matches:
        """Every match, but for those inside a longer one unless `nested`. `#word` matches `word` if not a term."""
        words = [word if word in self._hashtags else word.removeprefix("#") or word for word in tokens.words]
        found = []
        for n, starts, grams in ngram_keys(word_keys(words)[tokens.ids], tokens.lengths, self._longest):
            terms = self._index.get_indexer(grams)
            hit = terms >= 0
            found.append(np.stack([starts[hit], np.full(hit.sum(), n), terms[hit]]))
        table = np.hstack(found)
        start, length, term = table[:, np.lexsort((-table[1], table[0]))]
        if not nested:
            outer = np.diff(np.maximum.accumulate(start + length), prepend=0) > 0
            start, length, term = start[outer], length[outer], term[outer]
        return Matches(tokens.owners[start], start, length, term)

    def sums(self, matches: Matches, texts: int, values: np.ndarray | None = None) -> np.ndarray:
        """(texts, columns): each text's total of `values` (by default the lexicon's own) over its matches."""
        ones = np.ones(len(matches.text), np.float32)
        counts = sparse.csr_array((ones, (matches.text, matches.term)), shape=(texts, len(self.values)))
        return counts @ (self.values if values is None else values)
