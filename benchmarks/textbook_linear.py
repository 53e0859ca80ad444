"""`linear` as it is usually written: pandas, two TfidfVectorizers and logistic regressions."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union

from emolib.features.tfidf import TfidfParams


class TextbookLinear:
    def __init__(self, texts: pd.Series, targets: np.ndarray, labels: Sequence[str]) -> None:
        params = TfidfParams()
        shared = {"sublinear_tf": True, "min_df": params.min_texts, "dtype": np.float32}
        features = make_union(
            TfidfVectorizer(ngram_range=params.words, token_pattern=r"\w+(?:'\w+)*|[^\w\s]", **shared),
            TfidfVectorizer(ngram_range=params.characters, analyzer="char_wb", **shared),
        )
        classifier = OneVsRestClassifier(LogisticRegression(C=2, solver="liblinear", dual=True, tol=0.1))
        self.pipeline = make_pipeline(features, classifier).fit(texts, targets > 0)
        self.labels = labels

    def score_file(self, source: Path, output: Path) -> None:
        table = pd.read_csv(source, dtype=str, keep_default_na=False)
        scores = self.pipeline.predict_proba(table["text"])
        table["prediction"] = [", ".join(compress(self.labels, row)) for row in (scores >= 0.5).tolist()]
        table[[f"score_{label}" for label in self.labels]] = scores.round(7)
        table.to_csv(output, index=False)
