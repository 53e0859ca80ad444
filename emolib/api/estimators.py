"""scikit-learn estimators around `emolib.train`, for `cross_val_score`, `Pipeline` and `GridSearchCV`."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted

from emolib.api.fitting import fit
from emolib.base.errors import EmolibError
from emolib.corpora import ingest
from emolib.corpora.params import SMALL
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.columns import language as language_of
from emolib.corpus import Task
from emolib.tables.records import as_text

FOLDS = 3
"""`fit` must learn from every row that it is given, so a large table is cross-validated too, and gets a final fit."""


class _Estimator(BaseEstimator):
    def __init__(
        self,
        method: str = "encoder",
        metric: str | None = None,
        language: str | None = None,
        params: dict[str, Any] | None = None,
    ) -> None:
        self.method = method
        self.metric = metric
        self.language = language
        self.params = params

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.one_d_array = True
        tags.target_tags.multi_output = True
        return tags

    def _fit(self, X: ArrayLike, targets: np.ndarray, task: Task) -> None:
        texts = _texts(X)
        if len(texts) != len(targets):
            raise EmolibError(f"There are {len(texts):,} texts but {len(targets):,} rows of labels. Give one a text.")
        frame = pd.DataFrame({"text": texts, "line": np.arange(len(texts))})
        rows = Rows(frame, targets.astype(float), (task,), language=self.language or language_of(texts))
        params: dict[str, Any] = {"metric": self.metric, "learning_curve": ()} | (self.params or {})
        rows = ingest.usable(rows)
        split = params.pop("split", {"folds": FOLDS} if len(rows.frame) > SMALL else {})
        self.model_ = fit(rows, self.method, params, split)
        self.usual_ = np.nanmean(rows.targets, axis=0)

    def _scores(self, X: ArrayLike) -> np.ndarray:
        """An empty text gets the training rows' mean, since scikit-learn's metrics take no NaN."""
        check_is_fitted(self)
        scores = self.model_.predict(_texts(X)).filter(regex="^score_").to_numpy(np.float64)
        return np.where(np.isnan(scores), self.usual_, scores)


class EmotionClassifier(ClassifierMixin, _Estimator):
    """It learns one label a text, or several from a matrix of zeros and ones.

    Args:
        method: As for `emolib.train`.
        metric: The metric that training aims at. By default that is macro F1, or micro F1 for several labels.
        language: The texts' language, such as `de`. By default it is worked out.
        params: Other keys of the experiment, such as `{"preset": "cpu"}`.

    Attributes:
        classes_: The labels, in the order of the columns of `predict_proba`.
        model_: The trained model, with `save` and `held_out`.

    Example:
        >>> cross_val_score(emolib.EmotionClassifier(), frame["review"], frame["feeling"], scoring="f1_macro")
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on texts `X`, which may be a table of one column. Labels that name emotions give a head start."""
        if sparse.issparse(y):
            y = sparse.csr_array(y).toarray()
        cells = np.asarray(y, object)
        if pd.isna(cells).any() or (cells == "").any():
            raise EmolibError("Some labels are missing. Leave those rows out, or use emolib.train, which does.")
        check_classification_targets(y)
        if type_of_target(y) == "multilabel-indicator":
            matrix = np.asarray(y)
            self.classes_ = np.arange(matrix.shape[1])
            self._fit(X, matrix, Task(kind="multi", targets=_column_names(y, matrix)))
        elif cells.shape[1:] not in ((), (1,)):
            raise EmolibError("y has several columns, which must then hold only zeros and ones. Give one label a text.")
        else:
            self.classes_, numbers = np.unique(np.ravel(y), return_inverse=True)
            task = Task(kind="single", targets=tuple(map(str, self.classes_)))
            self._fit(X, numbers[:, None] == np.arange(len(self.classes_)), task)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return (texts, classes) probabilities."""
        scores = self._scores(X)
        return scores if self._is_multi() else scores / scores.sum(1, keepdims=True)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return each text's label, or a matrix of zeros and ones if it was trained on one."""
        scores = self._scores(X)
        if self._is_multi():
            return self.model_.card.decision(self.model_.tasks, scores).chosen.astype(int)
        return self.classes_[scores.argmax(1)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def _is_multi(self) -> bool:
        return self.model_.tasks[0].kind == "multi"


class EmotionRegressor(RegressorMixin, _Estimator):
    """It learns one or more scores a text, such as valence. Its arguments are those of `EmotionClassifier`.

    Example:
        >>> emolib.EmotionRegressor().fit(frame["review"], frame[["valence", "arousal"]]).predict(["What a day!"])
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on texts `X`. Predictions stay within the range that each score has in `y`."""
        self.target_shape_ = np.shape(y)[1:]
        matrix = np.asarray(y, float).reshape(np.shape(y)[0], -1)
        ranges = tuple(zip(np.nanmin(matrix, 0), np.nanmax(matrix, 0), strict=True))
        self._fit(X, matrix, Task(kind="regression", targets=_column_names(y, matrix), ranges=ranges))
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return each text's scores, shaped like a row of `y`."""
        return self._scores(X).reshape(-1, *self.target_shape_)


def _texts(X: ArrayLike) -> pd.Series:
    cells = np.asarray(X, object)
    if cells.ndim == 0 or cells.shape[1:] not in ((), (1,)):
        raise EmolibError(f'X must be one column of texts, such as frame["text"], but its shape is {cells.shape}.')
    return pd.Series(list(map(as_text, cells.ravel())), dtype="str")


def _column_names(y: Any, matrix: np.ndarray) -> tuple[str, ...]:
    if isinstance(y, pd.Series) and y.name is not None:
        return (str(y.name),)
    return tuple(map(str, y.columns if isinstance(y, pd.DataFrame) else range(matrix.shape[1])))
