"""The few plain lines that end a build: which model to use, how good it is, and what would make it better."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from emolib.evaluation.details import Evaluation
from emolib.metrics import direction
from emolib.reporting.formatting import counted, titled
from emolib.studies.recipes import NOT_PREDICTING
from emolib.tables.table import listing

FEW_ROWS = 20
"""A label with fewer rows is learned badly, and its score is little more than a guess."""
LEAST_GAIN = 0.02
"""A learning curve that rises by less, from its first point to its last, is flat."""
SHOWS_SMALL_GAINS = 1000
"""Fewer test rows cannot tell a flat curve from one that rises slowly."""


def closing_lines(evaluations: Sequence[Evaluation], own: Sequence[str]) -> Iterator[str]:
    """Advise on each of the user's `own` corpora. Where there are none, name each published corpus's best model."""
    usable = [each for each in evaluations if each.record.method not in NOT_PREDICTING]
    shown = [each for each in usable if each.record.corpus in own] or usable
    for corpus, group in groupby(sorted(shown, key=_corpus), _corpus):
        rivals = list(group)
        metric = rivals[0].record.metric
        best = max(rivals, key=lambda each: _merit(each, metric))
        if corpus not in own:
            yield f"{corpus}: {best.record.experiment} scores best. {score_line(best, rivals)}"
            continue
        yield f"{corpus}: use {best.record.experiment}."
        yield from (f"  {line}" for line in advice(best, rivals))
        yield f"  To score new texts: emolib predict {best.record.experiment} FILE -o scored.csv"


def advice(model: Evaluation, rivals: Sequence[Evaluation] = ()) -> list[str]:
    """Say how good a model is, which labels lack rows, and whether more would help."""
    lines = [score_line(model, rivals), blind_line(model), _few_rows_line(model), curve_line(model, rivals)]
    return [line for line in lines if line]


def score_line(model: Evaluation, rivals: Sequence[Evaluation]) -> str:
    record = model.record
    name = titled(record.metric) + (", where lower is better," if direction(record.metric) < 0 else "")
    value = _score(model, record.metric)
    rows = counted(model.test_rows, "row" if model.meta.folds else "held-out row")
    basis = f"by cross-validation on {rows}" if model.meta.folds else f"on {rows}"
    if value is None:
        return f"Its {name} cannot be measured {basis}: they are too few or too alike."
    interval = model.intervals.get(record.headline, {}).get(record.metric)
    within = f" (95% interval {interval[0]:z.2f} to {interval[1]:z.2f})" if interval else ""
    others = {"Chance": model.chance}
    for rival in rivals:
        if rival is not model and rival.record.method == "linear":
            others[rival.record.experiment] = _score(rival, record.metric)
    beside = ", and ".join(f"{who} scores {score:z.2f}" for who, score in others.items() if score is not None)
    return f"Its {name} is {value:z.2f}{within}, {basis}." + (f" {beside}." if beside else "")


def blind_line(model: Evaluation) -> str:
    """Warn of a model whose interval reaches down to chance."""
    record = model.record
    interval = model.intervals.get(record.headline, {}).get(record.metric)
    if interval is None or model.chance is None:
        return ""
    if min(direction(record.metric) * (end - model.chance) for end in interval) > 0:
        return ""
    return "That cannot be told from chance, so do not rely on this model yet."


def _few_rows_line(model: Evaluation) -> str:
    few = sorted((rows, label) for label, rows in model.audit.labels.items() if rows < FEW_ROWS)
    if not few:
        return ""
    named = listing([f"{label} ({rows})" for rows, label in few], 8)
    return f"Too few rows to learn or to score well: {named}. Aim for {FEW_ROWS} or more of each."


def curve_line(model: Evaluation, rivals: Sequence[Evaluation]) -> str:
    """A model without a learning curve of its own is spoken for by the best one that has one."""
    metric = model.record.metric
    having = [each for each in (model, *rivals) if len(_curve(each)) > 1 and each.record.metric == metric]
    if not having:
        return ""
    source = max(having, key=lambda each: _merit(each, metric))
    curve = _curve(source)
    *parts, (_, whole) = curve
    who = "it" if source is model else source.record.experiment
    steps = ", ".join(f"{score:z.2f} with {share:.0%}" for share, score in parts)
    evidence = f"{who} scores {steps} and {whole:z.2f} with all of them"
    if direction(metric) * (whole - curve[0][1]) >= LEAST_GAIN:
        return f"More labelled rows would probably help: {evidence}."
    if source.test_rows < SHOWS_SMALL_GAINS:
        return f"More labelled rows have not helped so far, but so few cannot show a small gain: {evidence}."
    return f"More labelled rows of the same kind would help little: {evidence}."


def _curve(model: Evaluation) -> list[tuple[float, float]]:
    return [(point.share, point.score) for point in model.record.learning_curve if point.score is not None]


def _corpus(model: Evaluation) -> str:
    return model.record.corpus


def _score(model: Evaluation, metric: str) -> float | None:
    return model.metrics[model.record.headline].get(metric)


def _merit(model: Evaluation, metric: str) -> float:
    value = _score(model, metric)
    return float("-inf") if value is None else direction(metric) * value
