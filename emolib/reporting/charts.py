"""The report's charts of sweeps and training curves."""

from markupsafe import Markup

from emolib.reporting.comparison import Comparison
from emolib.reporting.formatting import titled
from emolib.reporting.svg import LEFT, RIGHT, Axis, Point, line_chart
from emolib.training.record import RunRecord


def sweep(comparison: Comparison, parameter: str) -> Markup:
    """Return the headline metric against a parameter, with its deviation, its parts and its floor."""
    metric = comparison.result.record.metric
    lines = {}
    steps = [(x, comparison.result.metrics[variant]) for x, variant in comparison.sweeps[parameter]]
    for name in (metric, *comparison.parts):
        lines[titled(name)] = [
            _point(x, y, found.get(f"{name}_sd")) for x, found in steps if (y := found[name]) is not None
        ]
    return line_chart(comparison.name, parameter, lines, floor=comparison.floor_value(metric))


def curves(record: RunRecord) -> list[Markup]:
    """Return a chart for each quantity that was followed by epoch, with a line for each variant."""
    charts = []
    for name in dict.fromkeys(name for followed in record.curves.values() for name in followed):
        lines = {
            variant: [Point(epoch, y) for epoch, y in enumerate(followed.get(name, ()), 1) if y is not None]
            for variant, followed in record.curves.items()
        }
        if epochs := [point.x for line in lines.values() for point in line]:
            charts.append(line_chart(titled(name), "epoch", lines, x=Axis.over(epochs, LEFT, RIGHT, least_step=1)))
    return charts


def _point(x: float, y: float, deviation: float | None) -> Point:
    return Point(x, y, (y - deviation, y + deviation) if deviation else None)
