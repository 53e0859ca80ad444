"""What the report shows of a trained MEDA."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.methods.meda.params import LEVELS
from emolib.training.job import Job


def correlations(job: Job, predicted: np.ndarray) -> list[ReportTable]:
    """The tables hold Pearson's r for each pair of emotions. `predicted` starts with the validation rows."""
    rows, names = job.fold.validation, job.corpus.tasks.targets

    def heat_map(title: str, values: np.ndarray, note: str) -> ReportTable:
        matrix = pd.DataFrame(values).corr().to_numpy().round(2).tolist()
        cells = [[name, *(None if np.isnan(r) else r for r in row)] for name, row in zip(names, matrix, strict=True)]
        return ReportTable(title=title, columns=["emotion", *names], rows=cells, show="heatmap", note=note)

    return [
        heat_map("True emotion correlations", job.corpus.targets[rows], "Of the validation rows' annotations."),
        heat_map("Emotion correlations that MEDA predicts", predicted[: len(rows)], "Of its scores for the same rows."),
    ]


def fusion(weights: Sequence[float]) -> ReportTable:
    rows: list[list] = [[level, round(weight, 2)] for level, weight in zip(LEVELS, weights, strict=True)]
    return ReportTable(
        title="Weights of MEDA-FS", columns=["variant", "weight"], rows=rows, note="Chosen on validation."
    )
