"""`emolib.train`: from a DataFrame to a model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.api.fitting import WHERE, fit
from emolib.api.trained import TrainedModel
from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.corpora.inspection import labelled_rows
from emolib.corpora.user_table.options import TableOptions

_FROM_THE_RECIPE = ("corpus", "lexicon", "features", "targets")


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
    if not isinstance(frame, pd.DataFrame | str | Path):
        raise EmolibError(f"{WHERE} takes a pandas DataFrame or a file's path, not a {type(frame).__name__}.")
    if fixed := [key for key in _FROM_THE_RECIPE if key in params]:
        raise EmolibError(f"{WHERE}: `{fixed[0]}` names an entry of params.yaml, so it needs a workspace.")
    split = params.pop("split") if isinstance(params.get("split"), dict) else {}
    options = {key: params.pop(key) for key in list(params) if key in TableOptions.model_fields}
    if text is not None:
        options["text"] = text
    if label is not None:
        options["labels"] = [label] if isinstance(label, str | int) else list(label)
    rows, _ = labelled_rows(frame if isinstance(frame, pd.DataFrame) else Path(frame).expanduser(), options)
    if dropped := ", ".join(f"{count:,} ({reason})" for reason, count in rows.dropped.items()):
        say(f"Rows left out: {dropped}.")
    if isinstance(frame, pd.DataFrame):
        rows = replace(rows, frame=rows.frame.assign(line=rows.frame["line"] - 1))
        model = fit(rows, method, params, split)
        return replace(model, held_out=model.held_out.indexed_like(frame))
    return fit(rows, method, params, split)
