"""Reproducible emotion detection."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from pathlib import Path

    import pandas as pd

    from emolib.api.estimators import EmotionClassifier as EmotionClassifier
    from emolib.api.estimators import EmotionRegressor as EmotionRegressor
    from emolib.api.trained import TrainedModel
    from emolib.prediction.model import Model
    from emolib.reporting.analysis.shares import ShareSummary

__version__ = "0.1.0"


def load(name_or_path: str | Path, variant: str | None = None, rev: str | None = None) -> Model:
    """Open a saved model, named as for `emolib predict`.

    It is safe to call from any thread. A folder outside a workspace needs neither git nor DVC.

    Args:
        name_or_path: A saved model's folder, an experiment of the workspace that holds the current folder, a ready
            model such as `emotions-en`, or `hf:OWNER/NAME` for a text classifier on Hugging Face.
        variant: Another saved variant than the headline one.
        rev: The version to take an experiment's model from: `accepted`, or any git revision.

    Returns:
        A `Model`, whose `predict` scores texts.

    Raises:
        EmolibError: There is no such model, or its files are damaged.

    Example:
        >>> emolib.load("linear-reviews", rev="accepted").predict(["What a day!"])
    """
    models = import_module("emolib.workspace.history.models")  # so that `import emolib` costs nothing
    return models.find(str(name_or_path), rev).load(variant)


def train(
    frame: pd.DataFrame | str | Path,
    text: str | None = None,
    label: str | Sequence[str] | None = None,
    method: str = "encoder",
    **params: Any,
) -> TrainedModel:
    """Train a model on labelled texts, with the numbers that `emolib add` and `dvc repro` would give.

    Up to 2,000 rows are cross-validated for the score, and the model is then fitted on all of them. More rows, or rows
    with a split of their own, are scored on a test split. No workspace is needed, and no file is left behind.

    Args:
        frame: A DataFrame, or the path of any file that `emolib add` reads.
        text: The column of texts. By default it is worked out, as are the labels and their kind.
        label: The column of labels, or several columns of labels, shares or scores.
        method: `encoder`, `linear`, or any other that suits the labels.
        **params: How to read the table, as under a corpus's `options` in params.yaml: `kind`, `language`, `document`,
            `id`, `rename` and so on. `split` names a column, or is a dict such as `{"folds": 10}`. Any other key is the
            experiment's, such as `metric="accuracy"` or `preset="cpu"`.

    Returns:
        A model with `predict`, `evaluate` and `save`, whose `held_out` has its scores on rows that it had not seen.

    Raises:
        EmolibError: The table cannot be read or trained on, the method does not suit it, or a key is unknown.

    Example:
        >>> model = emolib.train(frame, text="review", label="feeling")
        >>> model.held_out.score
        Estimate(value=0.58, low=0.50, high=0.65)
    """
    return import_module("emolib.api.train").train(frame, text, label, method, params)


def summarize(
    scored: pd.DataFrame | str | Path,
    by: str | None = None,
    time: str | None = None,
    every: str | None = None,
    labelled: pd.DataFrame | str | Path | None = None,
    *,
    date_format: str | None = None,
    mapping: Mapping[Any, str | None] | None = None,
    **options: Any,
) -> ShareSummary:
    """Give each emotion's share of some scored rows, by group and over time, as `emolib summarize` does.

    Args:
        scored: A DataFrame or a file with the columns that `predict` adds.
        by: The column of groups.
        time: The column of dates.
        every: `day`, `week`, `month`, `quarter` or `year`. By default it is the one that suits the dates' span.
        labelled: A random sample of those rows, with their texts and true labels. It corrects the shares, and makes
            the intervals hold the true ones. Without it, the shares are the model's.
        date_format: How the dates are written, such as `%d/%m/%Y`, where that cannot be told from them.
        mapping: New names for labels, the sample's or the model's. None as a name leaves a label out.
        **options: How to read `labelled`, with the options of `emolib add`: `text`, `label`, `kind` and so on.

    Returns:
        The shares' `table`, and `save` for it and its chart. A notebook shows both.

    Raises:
        EmolibError: A column is missing, a date is ambiguous, or the sample is not from these rows.

    Example:
        >>> scored = posts.join(model.predict(posts["text"]))
        >>> emolib.summarize(scored, by="brand", time="date", every="month", labelled=checked).save("shares.html")
    """
    api = import_module("emolib.api.summarize")
    grouping = api.Grouping(by, time, every, date_format)
    return api.summarize(scored, grouping, labelled, options, mapping)


def enhance(
    frame: pd.DataFrame,
    text: str | None = None,
    label: str | Sequence[str] | None = None,
    enhancer: str = "ewlle",
    lexicon: pd.DataFrame | str | Path | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Turn each row's one label into a distribution over the labels, as `emolib add --enhance` and a build do.

    Args:
        frame: The labelled texts.
        text: The column of texts. By default it is worked out.
        label: The column of labels, with the same default.
        enhancer: `ewlle`, `lle`, `mwle`, `distilled`, `ready`, `smoothing` or `onehot`.
        lexicon: For `ewlle` and `lle`: your own table of words and emotions, as a DataFrame or a file, or the name of
            one to download. By default it is `emolex_senticnet`, whose terms of use are printed.
        **settings: The enhancer's own, such as `sigma`, `epsilon` or `weight` (which is `lambda` in params.yaml),
            and how to read the table, as for `train`: `language`, `rename` and so on.

    Returns:
        A column for each label, with the frame's index. A row without a text or a label is NaN; the others sum to 1.

    Raises:
        EmolibError: The rows have several labels or scores, or neither labels nor lexicon suit the enhancer.

    Example:
        >>> frame.join(emolib.enhance(frame, text="review", label="feeling", lexicon="words.csv"))
    """
    api = import_module("emolib.api.enhance")
    return api.enhance(frame, enhancer, lexicon, {"text": text, "label": label, **settings})


def __getattr__(name: str) -> Any:
    """The estimators derive from scikit-learn's, so they are imported only when they are asked for."""
    if name in ("EmotionClassifier", "EmotionRegressor"):
        return getattr(import_module("emolib.api.estimators"), name)
    raise AttributeError(f"module 'emolib' has no attribute {name!r}")
