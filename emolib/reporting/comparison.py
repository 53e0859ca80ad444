"""What an experiment is set beside: the linear floor of its corpus, and figures that others published."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from emolib.evaluation.details import Result
from emolib.metrics import direction
from emolib.reporting.rows import is_ready_made, same_entries, same_rows
from emolib.studies import catalog
from emolib.studies.catalog import Quote

FLOOR = "linear"
PAPER = "_paper"
"""An experiment whose name ends so follows its paper as written. The one without the ending is our setting."""
BEST = "best_published"
"""A quote gives this name to the best figure that anyone has published, whatever the method."""

_SWEPT = re.compile(r"(.+)=([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)")
_STATISTICS = ("_sd", "_p", "_p_corrected")
_AS_WRITTEN = "The method's page says where even the paper's setting departs from the paper."
_STANDS_IN = "This experiment also stands in for {}, without all of its sources."


def every_quote() -> list[Quote]:
    """Return the studies' quotes, repeated for the paper's setting and, with a warning, for a fallback."""
    quotes = [quote for study in catalog.studies().values() for quote in study.quotes]
    quotes += _for_papers_settings(quotes)
    return quotes + [
        quote.model_copy(update={"experiments": (other,), "differs": f"{quote.differs} {_STANDS_IN.format(name)}"})
        for name, other in catalog.fallbacks().items()
        for quote in quotes
        if quote.experiments == (name,)
    ]


def _for_papers_settings(quotes: Sequence[Quote]) -> list[Quote]:
    """Repeat each quote for the `_paper` twins of its experiments, unless they have their own from that source."""
    ready = catalog.entries()

    def shares_rows(name: str) -> bool:
        ours, twin = (ready["experiments"][key] for key in (name, name + PAPER))
        corpora = ready["corpora"][ours["corpus"]], ready["corpora"][twin["corpus"]]
        return same_entries(*corpora) and ours.get("max_folds") == twin.get("max_folds")

    taken = {(quote.by, quote.experiments) for quote in quotes}
    found = []
    for quote in quotes:
        twins = tuple(name + PAPER for name in quote.experiments)
        if ready["experiments"].keys() >= set(twins) and (quote.by, twins) not in taken:
            same = quote.same_rows and all(map(shares_rows, quote.experiments))
            found.append(quote.model_copy(update={"experiments": twins, "same_rows": same, "differs": _AS_WRITTEN}))
    return found


@dataclass(frozen=True)
class Comparison:
    result: Result
    floor: Result | None
    """It was tested on the same rows."""
    quotes: tuple[Quote, ...]
    """These were measured on the experiment's own test rows."""
    elsewhere: tuple[Quote, ...]
    """These were measured on other rows, and never stand beside ours."""

    @classmethod
    def of(cls, result: Result, results: Sequence[Result], quotes: Sequence[Quote]) -> Comparison:
        record = result.record
        floors = [r for r in results if (r.record.method, r.record.corpus) == (FLOOR, record.corpus)]
        floors.sort(key=lambda floor: floor.record.experiment != f"{FLOOR}-{record.corpus}")
        floors.sort(key=lambda floor: floor.record.metric != record.metric)  # its thresholds suit that metric
        floor = next((floor for floor in floors if record.method != FLOOR and same_rows(floor, result)), None)
        own = [quote for quote in quotes if quote.experiments == (record.experiment,)]
        if own and not is_ready_made(result):
            own = []
        return cls(result, floor, tuple(q for q in own if q.same_rows), tuple(q for q in own if not q.same_rows))

    @property
    def name(self) -> str:
        return self.result.record.experiment

    @property
    def metrics(self) -> list[str]:
        """Return every metric, the headline one first."""
        record = self.result.record
        found = self.result.metrics[record.headline]
        statistics = {name + suffix for name in found for suffix in _STATISTICS}
        return sorted((name for name in found if name not in statistics), key=lambda name: name != record.metric)

    @property
    def parts(self) -> list[str]:
        """Return the precision and recall behind a headline F1."""
        average = self.result.record.metric.removesuffix("f1")
        return [name for name in self.metrics if name in (f"{average}precision", f"{average}recall")]

    @property
    def tested(self) -> list[str]:
        """Return the metrics on which some variant has a p-value."""
        return [name for name in self.metrics if any(f"{name}_p" in found for found in self.result.metrics.values())]

    @property
    def sweeps(self) -> dict[str, list[tuple[float, str]]]:
        """Return, for each parameter that variants are named after, its values in order, each with its variant."""
        found = defaultdict(list)
        for variant in self.result.metrics:
            if match := _SWEPT.fullmatch(variant):
                found[match[1]].append((float(match[2]), variant))
        return {parameter: sorted(points) for parameter, points in found.items() if len(points) > 1}

    def chosen(self, parameter: str) -> str | None:
        """Return the point of a sweep that is best on validation rows. Test rows choose nothing."""
        record = self.result.record
        scores = {variant: record.validation.get(variant) for _, variant in self.sweeps[parameter]}
        known = {variant: direction(record.metric) * score for variant, score in scores.items() if score is not None}
        return max(known, key=known.__getitem__, default=None)

    @property
    def contenders(self) -> list[str]:
        """List the variants that may be called best: of a sweep, only the chosen point and the saved one."""
        swept = {variant for points in self.sweeps.values() for _, variant in points}
        kept = {self.result.record.headline, *map(self.chosen, self.sweeps)}
        return [variant for variant in self.result.metrics if variant in kept or variant not in swept]

    @property
    def variants(self) -> list[str]:
        """List those outside any sweep, with the headline variant if there are any, then those that are only quoted."""
        swept = {variant for points in self.sweeps.values() for _, variant in points}
        names = [*self.result.metrics, *(variant for quote in self.quotes for variant in quote.figures)]
        if swept.issuperset(names):
            return []
        return [name for name in dict.fromkeys(names) if name not in swept or name == self.result.record.headline]

    def floor_value(self, metric: str) -> float | None:
        return self.floor.metrics[self.floor.record.headline].get(metric) if self.floor else None
