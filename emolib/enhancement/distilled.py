"""Soft labels from a teacher that never saw the row that it scores."""

import numpy as np

from emolib.corpus import Corpus, Fold
from emolib.text.dealing import FitPredict, deal, groups, leave_each_out, uniform
from emolib.text.tokens import Tokens


def out_of_fold(teacher: FitPredict, corpus: Corpus, tokens: Tokens, fold: Fold, inner_folds: int) -> np.ndarray:
    """Return (rows, labels) probabilities, from teachers nested inside the fold's training rows.

    A training row is scored by the one teacher that left it out, and any other row by all of them.
    """
    corpus = corpus.without_labels(fold.test)
    draws = uniform(groups(corpus.rows)[fold.train], "teacher")
    splits = list(leave_each_out(fold.train, deal(draws, inner_folds)))
    scores = np.zeros(corpus.targets.shape)
    others = fold.held_out[~np.isin(fold.held_out, fold.train)]  # a final fit trains on its validation rows
    for number, (train, left_out) in enumerate(splits):
        scored = np.concatenate([left_out, others])
        values = teacher(corpus, tokens, Fold(number, np.setdiff1d(train, fold.validation), fold.validation, scored))
        scores[left_out] = values[: len(left_out)]
        scores[others] += values[len(left_out) :] / len(splits)
    return scores
