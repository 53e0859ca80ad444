"""Reproducible emotion detection."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from emolib.prediction.model import Model

__version__ = "0.1.0"


def load(name_or_path: str | Path, variant: str | None = None, rev: str | None = None) -> Model:
    """Open a saved model, named as for `emolib predict`.

    Args:
        name_or_path: A saved model's folder, or an experiment of the workspace that holds the current folder.
        variant: Another saved variant than the headline one.
        rev: The version to take an experiment's model from: `accepted`, or any git revision.

    Example:
        >>> emolib.load("linear-reviews", rev="accepted").predict(["What a day!"])
    """
    saved = import_module("emolib.workspace.history.models").find(str(name_or_path), rev)
    return import_module("emolib.prediction.model").Model.load(saved.folder, variant)
