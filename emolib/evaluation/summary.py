"""An experiment's metrics file, and the intervals around its figures."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from emolib.corpus import Corpus
from emolib.evaluation import bootstrap
from emolib.evaluation.significance import paired_p
from emolib.evaluation.small_samples import no_surer
from emolib.metrics import direction, measure, tallies
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord

Summary = dict[str, dict[str, float | None]]
Intervals = dict[str, dict[str, tuple[float, float]]]

WIDENING = 1.25
"""Folds train on each other's test rows, so their errors are not independent, and the saved model is none of them.

A bootstrap of their pooled predictions is too narrow by about this factor, on the guide halves of the corpora
of the benchmark `few_labels`.
"""


def by_run(corpus: Corpus, predictions: Predictions) -> pd.DataFrame:
    """Return one variant's metrics, a row for each seed and fold."""
    runs = predictions.runs()
    return pd.DataFrame(
        [measure(corpus.tasks, corpus.targets[run.rows_in(corpus.rows["id"])], run.scores) for run in runs]
    )


def summarise(corpus: Corpus, predictions: Predictions, record: RunRecord) -> Summary:
    """Return each variant's mean metrics over its runs. A refitted corpus's folds are pooled, as each may be tiny.

    With several runs the headline metric also has `_sd`; against a rival `_p`, and under k-fold `_p_corrected`. In an
    experiment with rivals, so have accuracy and each correlation.
    """
    tables = {variant: by_run(corpus, predictions.variant(variant)) for variant in predictions.variants}
    summary = {}
    for variant, table in tables.items():
        scored = by_run(corpus, _pooled(predictions.variant(variant))) if corpus.meta.refit else table
        found = scored.mean(skipna=False).to_dict()
        for metric in _tested(record, list(table)) if len(table) > 1 else ():
            found[f"{metric}_sd"] = table[metric].std(skipna=False)
            if rival := record.rivals.get(variant):
                pair = table[metric].to_numpy(), tables[rival][metric].to_numpy()
                found[f"{metric}_p"] = paired_p(*pair)
                if corpus.meta.folds:
                    found[f"{metric}_p_corrected"] = paired_p(*pair, overlap=1 / (corpus.meta.folds - 1))
        summary[variant] = {name: rounded(value) for name, value in found.items()}
    return summary


def _pooled(predictions: Predictions) -> Predictions:
    return Predictions(predictions.table.assign(fold=0))


def rounded(value: float) -> float | None:
    """Round a figure as a file holds it. JSON has no NaN."""
    return round(float(value), 6) if np.isfinite(value) else None


def _tested(record: RunRecord, metrics: list[str]) -> list[str]:
    others = [name for name in metrics if record.rivals and (name == "accuracy" or name.startswith("pearson"))]
    return list(dict.fromkeys([record.metric, *others]))


def intervals(corpus: Corpus, predictions: Predictions) -> Intervals:
    """Return a 95% bootstrap interval for each mean in the summary. Each fold's test rows are drawn on their own."""
    if corpus.meta.refit:
        predictions = _pooled(predictions)
    draws: dict[str, dict[str, list[np.ndarray]]] = defaultdict(lambda: defaultdict(list))
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    count = 0
    for number, (_, fold) in enumerate(predictions.table.groupby("fold")):
        runs = [(key[0], Predictions(run)) for key, run in fold.groupby(["variant", "seed"])]
        rows = runs[0][1].rows_in(corpus.rows["id"])  # the same, in the same order, for every variant and seed
        owned = [
            (name, tally) for name, run in runs for tally in tallies(corpus.tasks, corpus.targets[rows], run.scores)
        ]
        units = bootstrap.text_units(corpus.rows.iloc[rows])
        count += int(units.max()) + 1
        drawn = bootstrap.resample([tally for _, tally in owned], units, seed=number)
        for (variant, tally), metrics in zip(owned, drawn, strict=True):
            for metric, value in tally.metrics().items():
                draws[variant][metric].append(metrics[metric])
                values[variant][metric].append(float(value))
    return {variant: dict(_defined(draws[variant], values[variant], count, corpus.meta.refit)) for variant in draws}


def _widened(metric: str, draws: np.ndarray) -> np.ndarray:
    """Spread the draws out around their median, within what the metric can be."""
    middle = np.median(draws[np.isfinite(draws)]) if np.isfinite(draws).any() else 0
    lowest = -1 if metric.startswith("pearson") else 0
    highest = 1 if direction(metric) > 0 else np.inf  # a distance or an error may pass 1
    return (middle + WIDENING * (draws - middle)).clip(lowest, highest)


def _defined(
    draws: dict[str, list[np.ndarray]], values: dict[str, list[float]], units: int, widen: bool
) -> Iterator[tuple[str, tuple[float, float]]]:
    for metric, runs in draws.items():
        means = np.mean(runs, axis=0)
        ends = bootstrap.interval(_widened(metric, means) if widen else means)
        found = no_surer(metric, bootstrap.Estimate(float(np.mean(values[metric])), *ends), units)
        low, high = rounded(found.low), rounded(found.high)
        if low is not None and high is not None and np.isfinite(ends).all():
            yield metric, (low, high)
