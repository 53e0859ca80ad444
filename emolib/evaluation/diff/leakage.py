"""Which rows a model has trained on. It is never judged on those, nor on their near copies."""

import numpy as np
import pandas as pd

from emolib.corpus import Corpus, Fold
from emolib.evaluation.diff.matching import Matching


def training_rows(corpus: Corpus, fold: Fold | None = None) -> np.ndarray:
    """Return the rows whose labels shaped a fold's model. By default that is the saved model.

    Validation rows count, since they choose its epoch, its regularisation and its thresholds.
    """
    if fold is None:
        fold = corpus.final_fold() if corpus.meta.refit else next(corpus.folds())
    return np.concatenate([fold.train, fold.validation])


def leaked(corpus: Corpus, copies: np.ndarray) -> np.ndarray:
    """Mark the test rows whose own fold trained on a copy of them.

    The same sentence in another document is another row.
    """
    keys = corpus.rows.filter(["document"]).assign(copy=copies)
    codes = keys.groupby(list(keys.columns), sort=False, dropna=False).ngroup().to_numpy()
    found = np.zeros(len(corpus), bool)
    for fold in corpus.folds():
        found[fold.test] = pd.Index(codes[fold.test]).isin(codes[training_rows(corpus, fold)])
    return found


def known_to_saved_model(new: Corpus, matching: Matching) -> np.ndarray:
    """Mark the old version's rows that the new saved model trained on, as they were, edited or as a copy."""
    trained = training_rows(new)
    known = np.isin(matching.old_copies, matching.new_copies[trained])
    known[matching.old[np.isin(matching.new, trained)]] = True
    return known
