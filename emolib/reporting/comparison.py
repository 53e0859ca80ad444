"""What an experiment is set beside: the linear floor of its corpus, and figures that others published."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from emolib.corpora.params import CorpusParams
from emolib.evaluation.details import Result
from emolib.studies import catalog
from emolib.studies.catalog import Quote

FLOOR = "linear"

_SWEPT = re.compile(r"(.+)=([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)")
_STATISTICS = ("_sd", "_p", "_p_corrected")
_STANDS_IN = "This experiment also stands in for {}, without all of its sources."


def every_quote() -> list[Quote]:
    """Return the studies' quotes. One about an experiment that has a fallback is repeated for that, with a warning."""
    quotes = [quote for study in catalog.studies().values() for quote in study.quotes]
    return quotes + [
        quote.model_copy(update={"experiments": (other,), "differs": f"{quote.differs} {_STANDS_IN.format(name)}"})
        for name, other in catalog.fallbacks().items()
        for quote in quotes
        if quote.experiments == (name,)
    ]


def is_ready_made(result: Result) -> bool:
    """Return whether an experiment has the method, source, labels and split of the ready-made one that has its name.

    Quotes are about that one. A user's file or an edited entry may have the same name, and be something else.
    """
    record = result.record
    ready = catalog.entries()
    experiment = ready["experiments"].get(record.experiment)
    if experiment is None or experiment["method"] != record.method:
        return False
    used = record.params.get("corpora", {}).get(record.corpus)
    if used is None:
        return False
    meant = CorpusParams(**ready["corpora"][experiment["corpus"]])
    try:
        filled = CorpusParams(**used)  # an older record lacks the keys that have been added since
    except ValueError:
        return False
    return filled.model_dump(exclude={"tokenizer"}) == meant.model_dump(exclude={"tokenizer"})


def _folds(result: Result) -> int | None:
    return result.record.params.get("experiments", {}).get(result.record.experiment, {}).get("max_folds")


@dataclass(frozen=True)
class Comparison:
    result: Result
    floor: Result | None
    quotes: tuple[Quote, ...]
    """Those about this experiment alone."""

    @classmethod
    def of(cls, result: Result, results: Sequence[Result], quotes: Sequence[Quote]) -> Comparison:
        record = result.record
        floors = [r for r in results if (r.record.method, r.record.corpus) == (FLOOR, record.corpus)]
        floors.sort(key=lambda floor: floor.record.experiment != f"{FLOOR}-{record.corpus}")
        floors.sort(key=lambda floor: _folds(floor) != _folds(result))  # the same test rows matter most
        floor = floors[0] if floors and record.method != FLOOR else None
        own = tuple(quote for quote in quotes if quote.experiments == (record.experiment,))
        return cls(result, floor, own if own and is_ready_made(result) else ())

    @property
    def name(self) -> str:
        return self.result.record.experiment

    @property
    def headline_quotes(self) -> list[Quote]:
        record = self.result.record
        return [quote for quote in self.quotes if record.metric in quote.figures.get(record.headline, {})]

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
