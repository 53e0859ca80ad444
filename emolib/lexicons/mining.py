"""Mining an emotion lexicon from a corpus's training rows."""

import json
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus
from emolib.lexicons.by_fold import NOT_MINED, FoldLexicon
from emolib.lexicons.params import MinedParams
from emolib.lexicons.table import Lexicon
from emolib.text.dealing import deal, groups, leave_each_out, uniform
from emolib.text.tokens import Tokens

Miner = Callable[[np.ndarray], Lexicon]
"""A miner takes row numbers, and returns the lexicon of those rows."""


def mine(corpus: Corpus, tokens: Tokens, params: MinedParams) -> list[FoldLexicon]:
    """Mine one lexicon for each fold."""
    if (task := corpus.tasks.labels) is None:
        raise EmolibError(f"{params.corpus} has scores but no labels, so no lexicon can be mined from it.")
    emotions = [target for target in task.targets if target != task.neutral]
    route = from_keywords if params.keywords and "keywords" in corpus.rows else from_labels
    miner = route(corpus, emotions, tokens, params)
    dealt = deal(uniform(groups(corpus.rows), "lexicon"), params.parts, stable=True)
    lexicons = []
    for fold in corpus.fits():
        part = np.full(len(corpus), NOT_MINED)
        part[fold.train] = dealt[fold.train]
        without = tuple(miner(others) for others, _ in leave_each_out(fold.train, dealt[fold.train]))
        lexicons.append(FoldLexicon(miner(fold.train), without, part))
    return lexicons


def from_keywords(corpus: Corpus, emotions: list[str], tokens: Tokens, params: MinedParams) -> Miner:
    """Give each keyword its mean intensities over its annotations, zeros included.

    Nearly every common word is marked somewhere, so one that is marked in few of its uses is left out.
    """
    annotations = [(row, *pair) for row, cell in enumerate(corpus.rows["keywords"]) for pair in json.loads(cell)]
    frame = pd.DataFrame(annotations, columns=["row", "term", "values"])
    values = pd.DataFrame(frame["values"].tolist(), columns=emotions, dtype=float).fillna(0.0)

    def miner(rows: np.ndarray) -> Lexicon:
        used = frame["row"].isin(rows)
        terms = values[used].groupby(frame["term"][used])
        uses = pd.Series(np.bincount(tokens.take(rows).ids, minlength=len(tokens.words)), tokens.words)
        marks = terms.size()
        return _lexicon(terms.mean()[marks >= params.min_marked * uses.reindex(marks.index, fill_value=0)])

    return miner


def from_labels(corpus: Corpus, emotions: list[str], tokens: Tokens, params: MinedParams) -> Miner:
    """Give a word the mean intensities of its rows, if it comes with some emotion more often than by chance.

    That is z = (k - n p) / sqrt(n p (1 - p)), where k of the word's n rows have the emotion, as a share p of all do.
    """
    cells = (np.ones(len(tokens.ids)), (tokens.owners, tokens.ids))
    present = sparse.csr_array(cells, shape=(len(tokens), len(tokens.words))).sign()
    intensities = corpus.targets[:, [corpus.tasks.targets.index(emotion) for emotion in emotions]]

    def miner(rows: np.ndarray) -> Lexicon:
        words = present[rows].T
        labels = (intensities[rows] > 0).astype(float)
        n = words.sum(1)[:, None]
        p = labels.sum(0) / max(len(rows), 1)
        z = (words @ labels - n * p) / np.sqrt(n * p * (1 - p) + 1e-12)
        kept = (n[:, 0] >= params.min_rows) & (z.max(1) >= params.min_z)
        means = (words @ intensities[rows])[kept] / n[kept]
        return _lexicon(pd.DataFrame(means, np.array(tokens.words, object)[kept], emotions))

    return miner


def _lexicon(table: pd.DataFrame) -> Lexicon:
    """Make a lexicon of a table with one row a term and one column an emotion."""
    entries = table.rename_axis("term").reset_index().melt("term", var_name="category")
    return Lexicon.of(entries[entries["value"] > 0])
