"""Which rows a model has trained on. It is never judged on those, nor on their near copies."""

import numpy as np
import pandas as pd

from emolib.corpus import Corpus, Fold
from emolib.evaluation.diff.matching import Matching


def training_rows(corpus: Corpus, fold: Fold | None = None) -> np.ndarray:
    """The rows whose answers shaped a fold's model or, without a fold, the saved model, which is the first fold's.

    Validation rows count, since they choose its epoch, its regularisation and its thresholds.
    """
    fold = fold or next(corpus.folds())
    return np.concatenate([fold.train, fold.validation])


def leaked(corpus: Corpus, copies: np.ndarray) -> np.ndarray:
    """For each row, whether it is a test row whose own fold trained on a copy of it.

    The same sentence in another document is another row.
    """
    keys = corpus.rows.filter(["document"]).assign(copy=copies)
    codes = keys.groupby(list(keys.columns), sort=False, dropna=False).ngroup().to_numpy()
    found = np.zeros(len(corpus), bool)
    for fold in corpus.folds():
        found[fold.test] = pd.Index(codes[fold.test]).isin(codes[training_rows(corpus, fold)])
    return found


def known_to_saved_model(new: Corpus, matching: Matching) -> np.ndarray:
    """For each row of the old version, whether the new saved model trained on it, on an edit of it or on a copy."""
    trained = training_rows(new)
    known = np.isin(matching.old_copies, matching.new_copies[trained])
    known[matching.old[np.isin(matching.new, trained)]] = True
    return known
