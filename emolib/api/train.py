"""`emolib.train`: from a DataFrame to a model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.api.fitting import WHERE, fit
from emolib.api.sources import as_source, named_columns, part_options
from emolib.api.trained import TrainedModel
from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.corpora.inspection import labelled_rows

_FROM_THE_RECIPE = ("corpus", "lexicon", "features", "targets")


def train(
    frame: pd.DataFrame | str | Path,
    text: str | None,
    label: str | Sequence[str] | None,
    method: str,
    params: dict[str, Any],
) -> TrainedModel:
    """Read a table as `emolib add` does, and train on it. `emolib.train` documents the arguments."""
    if fixed := [key for key in _FROM_THE_RECIPE if key in params]:
        raise EmolibError(f"{WHERE}: `{fixed[0]}` names an entry of params.yaml, so it needs a workspace.")
    split = params.pop("split") if isinstance(params.get("split"), dict) else {}
    options, params = part_options({"text": text, "label": label, **params})
    rows, _ = labelled_rows(as_source(frame, named_columns(options)), options)
    if dropped := ", ".join(f"{count:,} ({reason})" for reason, count in rows.dropped.items()):
        say(f"Rows left out: {dropped}.")
    if isinstance(frame, pd.DataFrame):
        rows = replace(rows, frame=rows.frame.assign(line=rows.frame["line"] - 1))
        model = fit(rows, method, params, split)
        return replace(model, held_out=model.held_out.indexed_like(frame))
    return fit(rows, method, params, split)
