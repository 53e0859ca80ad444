"""Finding a lexicon's words and phrases in many texts at once.

The terms form a trie over words, held as arrays. All positions of all texts walk it together, a word at a time, and
drop out as soon as no term goes on from where they are.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from emolib.lexicons.table import Lexicon
from emolib.text.hashing import word_digest
from emolib.text.tokenizer import URL, USER, Tokenizer
from emolib.text.tokens import Tokens

_JOINT = re.compile(r"(?<=\w)_(?=\w)")  # as in fed_up, but not in ^_^


@dataclass(frozen=True)
class Matches:
    """Each array has one element a match, in reading order, and the longest first where several start together."""

    text: np.ndarray
    start: np.ndarray  # a position in Tokens.ids
    length: np.ndarray
    term: np.ndarray  # a row of Matcher.values

    def __getitem__(self, wanted: np.ndarray) -> Matches:
        return Matches(self.text[wanted], self.start[wanted], self.length[wanted], self.term[wanted])

    @property
    def outer(self) -> np.ndarray:
        """This marks the matches that lie inside no longer one."""
        return np.diff(np.maximum.accumulate(self.start + self.length), prepend=0) > 0


class Matcher:
    """Terms are tokenised as texts are, with `_` as a space. Terms that then read alike share their mean value.

    `#word` matches `word` in each word list that lacks `#word` itself. Terms that hold a mention or a link match
    nothing, since the tokenizer makes all of those alike.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        term, terms = pd.factorize(lexicon.entries["term"])
        category, categories = pd.factorize(lexicon.entries["category"], sort=True)
        self.categories: list[str] = categories.tolist()
        self._hashed = lexicon.hashed
        phrases = _phrases(terms.tolist())
        words = dict.fromkeys([*phrases.words, *map(_bare, phrases.words)])
        self._words = {word: number for number, word in enumerate(words) if word not in (USER, URL)}
        self._size = len(words) + 1  # the last number stands for any other word
        row, nodes = pd.factorize(self._grow(phrases))
        self._term = np.full(self._size + sum(map(len, self._levels)), -1)
        """For each node, its row of `values`. A word's number is also its node."""
        self._term[nodes] = np.arange(len(nodes))
        self._term[self._size - 1] = -1

        cell = row[term] * len(categories) + category
        shape = (len(nodes), len(categories))
        sums = np.bincount(cell, lexicon.entries["value"], shape[0] * shape[1])
        counts = np.bincount(cell, minlength=shape[0] * shape[1])
        self.values = (sums / np.maximum(counts, 1)).astype(np.float32).reshape(shape)
        """(terms, categories)"""
        # Merged side by side, categories are named <word list>.<category>.
        source = np.array([name.partition(".")[0] if "." in name else "" for name in self.categories])
        columns = [np.flatnonzero(source == name) for name in np.unique(source)]
        self._lists = [(own, counts.reshape(shape)[:, own].sum(1) > 0) for own in columns]
        """For each word list, its categories and which terms it has."""
        self._lend_to_hashtags()

    def find(self, tokens: Tokens, nested: bool = False) -> Matches:
        """Find every match, but for those inside a longer one unless `nested`."""
        written, bare = self._number(list(map(_digest, tokens.words)) if self._hashed else tokens.words)
        alone = np.where(self._term[written] >= 0, self._term[written], self._term[bare])[tokens.ids]
        starts = np.arange(len(tokens.ids))
        words = bare[tokens.ids]
        owners = tokens.owners
        found = [(starts, alone)]
        nodes = words
        first = self._size
        ends = tokens.offsets[1:][owners]
        for depth, level in enumerate(self._levels, 1):
            room = starts + depth < ends[starts]
            starts = starts[room]
            step = level.get_indexer(nodes[room] * self._size + words[starts + depth])
            starts = starts[step >= 0]
            nodes = step[step >= 0] + first
            first += len(level)
            if not len(starts):
                break
            found.append((starts, self._term[nodes]))
        start, term = map(np.concatenate, zip(*reversed(found), strict=True))
        length = np.repeat(np.arange(len(found), 0, -1), [len(starts) for starts, _ in reversed(found)])
        hits = np.flatnonzero(term >= 0)
        matches = Matches(owners[start], start, length, term)[hits[np.argsort(start[hits], kind="stable")]]
        return matches if nested else matches[matches.outer]

    def sums(self, matches: Matches, texts: int, values: np.ndarray | None = None) -> np.ndarray:
        """Sum `values` (by default the lexicon's own) over each text's matches, as (texts, columns)."""
        ones = np.ones(len(matches.term), np.float32)
        offsets = np.searchsorted(matches.text, np.arange(texts + 1))
        counts = sparse.csr_array((ones, matches.term, offsets), shape=(texts, len(self.values)))
        return counts @ (self.values if values is None else values)

    def totals(self, tokens: Tokens) -> np.ndarray:
        """Sum to (texts, categories), as if each word list were matched alone: a phrase hides only its own words."""
        matches = self.find(tokens, nested=True)
        free = matches.outer & (matches.length == 1)
        totals = self.sums(matches[free], len(tokens))
        contested = matches[~free]
        for columns, has in self._lists:
            own = contested[has[contested.term]]
            own = own[own.outer]
            np.add.at(totals, (own.text[:, None], columns), self.values[own.term[:, None], columns])
        return totals

    def _number(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return the words' numbers as they are written, and without `#`."""
        get = self._words.get
        other = self._size - 1
        written = np.array([get(word, other) for word in words], np.int64)
        bare = written.copy()
        tags = [i for i, word in enumerate(words) if word.startswith("#")]
        bare[tags] = [get(_bare(words[i]), other) for i in tags]
        return written, bare

    def _grow(self, phrases: Tokens) -> np.ndarray:
        """Build the trie's levels below the first, and return the node at which each phrase ends."""
        written, bare = (numbers[phrases.ids] for numbers in self._number(phrases.words))
        other = self._size - 1
        starts = phrases.offsets[:-1]
        lengths = phrases.lengths
        lengths[phrases.owners[written == other]] = 0
        nodes = np.full(len(phrases), other)
        nodes[lengths == 1] = written[starts[lengths == 1]]
        nodes[lengths > 1] = bare[starts[lengths > 1]]
        self._levels: list[pd.Index] = []
        """At each depth, the edges as parent × size + word. Nodes are numbered in that order."""
        first = self._size
        going = np.flatnonzero(lengths > 1)
        while len(going):
            depth = len(self._levels) + 1
            step, edges = pd.factorize(nodes[going] * self._size + bare[starts[going] + depth])
            self._levels.append(pd.Index(edges))
            nodes[going] = step + first
            first += len(edges)
            going = going[lengths[going] > depth + 1]
        return nodes

    def _lend_to_hashtags(self) -> None:
        tags, words = (self._term[numbers] for numbers in self._number([w for w in self._words if w.startswith("#")]))
        for columns, has in self._lists:
            lacking = (tags >= 0) & (words >= 0) & ~has[tags] & has[words]
            self.values[tags[lacking, None], columns] = self.values[words[lacking, None], columns]
            has[tags[lacking]] = True


def hashed(lexicon: Lexicon) -> Lexicon:
    """Make a lexicon that matches what this one does, but holds no word. A mined one's words come from a corpus."""
    if lexicon.hashed:
        return lexicon
    term, terms = pd.factorize(lexicon.entries["term"])
    phrases = _phrases(terms.tolist()).to_lists()
    digests = ["" if USER in words or URL in words else " ".join(map(_digest, words)) for words in phrases]
    entries = lexicon.entries.assign(term=pd.array(digests, "str")[term])
    return Lexicon(entries.sort_values(["term", "category"], kind="stable", ignore_index=True), hashed=True)


def _phrases(terms: list[str]) -> Tokens:
    return Tokenizer()([term if term.startswith("#") else _JOINT.sub(" ", term) for term in terms])


def _digest(word: str) -> str:
    """A hashtag keeps its `#`, so that it still finds its word. The tokenizer leaves the result whole."""
    bare = _bare(word)
    return word_digest(word) if bare == word else f"#{word_digest(bare)}"


def _bare(word: str) -> str:
    return word.removeprefix("#") or word
