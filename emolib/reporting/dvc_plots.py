"""CSV files for `dvc plots`: a folder for each entry under `plots` in dvc.yaml."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.evaluation.details import Evaluation


def write(evaluations: Sequence[Evaluation], folder: Path) -> None:
    for kind in ("targets", "confusion", "curves"):
        (folder / kind).mkdir()
    for evaluation in evaluations:
        for name, table in _tables(evaluation):
            table.to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")


def _tables(evaluation: Evaluation) -> Iterator[tuple[str, pd.DataFrame]]:
    record = evaluation.record
    figures = [(row[0], row[-1]) for breakdown in evaluation.breakdowns for row in breakdown.targets.rows]
    yield f"targets/{record.experiment}", pd.DataFrame(figures, columns=["target", "value"])
    for breakdown in evaluation.breakdowns:
        if breakdown.kind != "regression":
            yield f"confusion/{record.experiment}", _one_row_a_count(breakdown.confusions[0])
    for number, (name, values) in enumerate(record.curves.get(record.headline, {}).items()):
        curve = pd.DataFrame({"epoch": range(1, len(values) + 1), "value": values})
        yield f"curves/{record.experiment}.{name if name.isidentifier() else number}", curve


def _one_row_a_count(matrix: ReportTable) -> pd.DataFrame:
    """DVC's confusion template does its own counting."""
    pairs = pd.MultiIndex.from_product([matrix.columns[1:]] * 2, names=["actual", "predicted"])
    return pairs.repeat([count for row in matrix.rows for count in row[1:]]).to_frame()
