"""Texts without labels, as they are stored."""

from pathlib import Path

import pandas as pd

FILE = "texts.parquet"


def write(texts: list[str], folder: Path) -> None:
    pd.DataFrame({"text": texts}, dtype="str").to_parquet(folder / FILE, index=False)


def read(folder: Path) -> list[str]:
    """None, if the builder `unlabelled` was not asked for."""
    return pd.read_parquet(folder / FILE)["text"].tolist() if folder.is_dir() else []
