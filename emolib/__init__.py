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
