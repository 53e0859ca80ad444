"""The report's charts of sweeps and training curves."""

from collections.abc import Sequence

from markupsafe import Markup

from emolib.metrics import direction
from emolib.reporting.about import about
from emolib.reporting.comparison import Comparison
from emolib.reporting.formatting import heading, titled
from emolib.reporting.svg import LEFT, RIGHT, Axis, Point, line_chart

VALIDATION = "validation"
"""The curve of the headline metric on validation rows, which is stored so that more is better."""


def sweep(comparison: Comparison, parameter: str) -> Markup:
    """Return the headline metric against a parameter, with its deviation, its parts and its floor."""
    metric = comparison.result.record.metric
    lines = {}
    steps = [(x, variant, comparison.result.metrics[variant]) for x, variant in comparison.sweeps[parameter]]
    chosen = comparison.chosen(parameter)
    for name in (metric, *comparison.parts):
        lines[titled(name)] = [
            _point(x, y, found.get(f"{name}_sd"), name == metric and variant == chosen)
            for x, variant, found in steps
            if (y := found[name]) is not None
        ]
    title = f"{comparison.name}: test {heading(metric)}"
    return line_chart(title, parameter, lines, floor=comparison.floor_value(metric), ring="best on validation")


def curves(comparison: Comparison) -> list[Markup]:
    """Return a chart for each quantity that was followed by epoch, with a line for each variant outside a sweep."""
    record = comparison.result.record
    shown = {name: each for name, each in record.curves.items() if "=" not in name or name == record.headline}
    kept = {variant: kept_epoch(followed.get(VALIDATION, ())) for variant, followed in shown.items()}
    measured = about(record.method).validation.replace("{}", heading(record.metric))
    titles = {"loss": "Training loss ↓", VALIDATION: f"Validation {measured}"}
    charts = []
    for name in dict.fromkeys(name for followed in shown.values() for name in followed):
        sign = direction(record.metric) if name == VALIDATION else 1
        lines = {
            variant: [
                Point(epoch, sign * y, ringed=epoch == kept[variant])
                for epoch, y in enumerate(followed.get(name, ()), 1)
                if y is not None
            ]
            for variant, followed in shown.items()
            if name != VALIDATION or not _only_counts(followed.get(name, ()))
        }
        if epochs := [point.x for line in lines.values() for point in line]:
            x = Axis.over(epochs, LEFT, RIGHT, least_step=1)
            charts.append(line_chart(titles.get(name, titled(name)), "epoch", lines, x=x, ring="the epoch kept"))
    return charts


def kept_epoch(validation: Sequence[float | None]) -> int | None:
    """Return the epoch, from 1, whose weights training kept: the first with the best validation score."""
    known = [(score, -epoch) for epoch, score in enumerate(validation, 1) if score is not None]
    return -max(known)[1] if known else None


def _only_counts(validation: Sequence[float | None]) -> bool:
    """Without validation rows, the training loop stores each epoch's number, so that the last is kept."""
    return list(validation) == list(range(len(validation)))


def _point(x: float, y: float, deviation: float | None, ringed: bool) -> Point:
    return Point(x, y, (y - deviation, y + deviation) if deviation else None, ringed)
