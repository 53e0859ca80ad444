"""Reproducible emotion detection."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from emolib.prediction.model import Model

__version__ = "0.1.0"


def load(path: str | Path, variant: str | None = None) -> Model:
    """Open a saved model's folder. `load(path).predict(texts)` returns a DataFrame."""
    return import_module("emolib.prediction.model").Model.load(path, variant)
