"""Scores for each kind of target."""

import numpy as np

from emolib.corpus import Tasks
from emolib.metrics import calibration, distribution, labels, regression
from emolib.metrics.tally import Scores, Tally

__all__ = ["Scores", "Tally", "default_metric", "direction", "measure", "merit", "tallies"]

_LOSSES = ("hamming_loss", "coverage", "one_error", "ranking_loss", "kl", "chebyshev", "sorensen", "calibration_error")


def tallies(tasks: Tasks, gold: np.ndarray, scores: Scores) -> list[Tally]:
    """Return every family of metrics that applies to these tasks."""
    found = []
    for task, span in tasks.spans():
        truth = gold[:, span]
        values = scores.values[:, span]
        chosen = scores.chosen[:, span]
        if task.kind == "single":
            found += [labels.single(truth > 0, chosen), calibration.of_top(truth > 0, values)]
        elif task.kind == "multi":
            known = ~np.isnan(truth)
            found += [labels.multi(truth > 0, chosen, known), labels.ranking(truth > 0, values, known)]
            found += [calibration.of_all(truth > 0, values, known)]
        elif task.kind == "distribution":
            found += [distribution.distances(truth, values)]
        elif task.per_class and tasks.labels:
            found += [regression.intensity(truth, values, scores.chosen[:, tasks.columns(tasks.labels)])]
        else:
            found += [regression.correlations(task.targets, truth, values)]
    return found


def measure(tasks: Tasks, gold: np.ndarray, scores: Scores) -> dict[str, float]:
    """Return every metric by name; NaN where one is undefined."""
    return {name: float(value) for tally in tallies(tasks, gold, scores) for name, value in tally.metrics().items()}


def direction(metric: str) -> int:
    """Return 1 where higher is better, -1 where lower is."""
    return -1 if metric in _LOSSES or metric.startswith("mae_") else 1


def merit(metric: str, tasks: Tasks, gold: np.ndarray, scores: Scores) -> float:
    """Return one metric, signed so that more is better, and worst of all where it is undefined."""
    value = direction(metric) * measure(tasks, gold, scores)[metric]
    return -np.inf if np.isnan(value) else value


def default_metric(tasks: Tasks) -> str:
    """Return the headline metric of an experiment that names none."""
    if any(task.per_class for task in tasks):
        return "pearson_official"
    kind = (tasks.labels or tasks[0]).kind
    return {"single": "macro_f1", "multi": "micro_f1", "distribution": "kl", "regression": "pearson"}[kind]
