"""The run record: how an experiment's predictions were made."""

from __future__ import annotations

from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from emolib.base.files import write_json
from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings

LIBRARIES = ("emolib", "numpy", "pandas", "scikit-learn", "scipy", "torch", "transformers", "gensim", "onnxruntime")


class Provenance(Settings):
    params: dict[str, Any]
    """The experiment's entry with its defaults filled in, and the entries that it rests on, by section."""
    inputs: dict[str, str]
    """The SHA-256 of each file and folder that training depended on, code included."""
    commit: str | None
    versions: dict[str, str]

    @classmethod
    def of(cls, name: str, params: Settings) -> Provenance:
        """Describe a run outside a workspace, which has no files to hash and no commit."""
        entries = {"experiments": {name: params.model_dump(mode="json")}}
        return cls(params=entries, inputs={}, commit=None, versions=library_versions())


class CurvePoint(Settings):
    share: float
    """The model was trained on this share of the training rows."""
    score: float | None
    """Its headline metric on the test rows, with the folds pooled."""


class RunRecord(Provenance):
    experiment: str
    method: str
    corpus: str
    headline: str
    metric: str
    rivals: dict[str, str]
    """Each variant is tested against the one that it maps to."""
    runs: int
    """There is one run for each fold and seed."""
    device: str
    cores: int
    seconds: float
    validation: dict[str, float | None]
    """Each variant's mean headline metric on validation rows: the figure to tune by."""
    curves: dict[str, dict[str, list[float | None]]]
    """Each variant's loss and validation score by epoch, in the first run."""
    learning_curve: tuple[CurvePoint, ...] = ()
    exhibits: tuple[ReportTable, ...]
    notice: str
    test_rows: int | None = None
    """The stage `evaluate` fills in this and the next two. Older records lack them."""
    test_rows_hash: str | None = None
    """Two experiments that have the same one were tested on the same rows, in the same folds."""
    intervals: dict[str, dict[str, tuple[float, float]]] = {}
    """Each variant's 95% interval of each metric."""

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump(mode="json"))

    @classmethod
    def read(cls, path: Path) -> RunRecord:
        return cls.model_validate_json(path.read_bytes())


def library_versions() -> dict[str, str]:
    found = {}
    for name in LIBRARIES:
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            continue
    return found
