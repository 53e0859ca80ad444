"""Soft labels from a teacher that never saw the row that it scores."""

from collections.abc import Callable

import numpy as np

from emolib.corpora.splits import groups, uniform
from emolib.corpus import Corpus, Fold
from emolib.text.tokens import Tokens

Teacher = Callable[[Corpus, Tokens, Fold], np.ndarray]
"""Learns from a fold's training and validation rows, and returns probabilities for its test rows."""


def out_of_fold(teacher: Teacher, corpus: Corpus, tokens: Tokens, fold: Fold, inner_folds: int) -> np.ndarray:
    """(rows, labels), from teachers nested inside the fold's training rows.

    A training row is scored by the one teacher that left it out, and any other row by all of them.
    """
    corpus = corpus.without_answers(fold.test)
    _, group = np.unique(uniform(groups(corpus.rows)[fold.train], "teacher"), return_inverse=True)
    inner_folds = min(inner_folds, group.max() + 1)
    scores = np.zeros(corpus.targets.shape)
    for number in range(inner_folds):
        left_out = group % inner_folds == number
        scored = np.concatenate([fold.train[left_out], fold.held_out])
        values = teacher(corpus, tokens, Fold(number, fold.train[~left_out], fold.validation, scored))
        scores[fold.train[left_out]] = values[: left_out.sum()]
        scores[fold.held_out] += values[left_out.sum() :] / inner_folds
    return scores
