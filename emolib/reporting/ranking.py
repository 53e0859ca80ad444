"""Which model is best on a corpus, and whether a paired test tells it from the linear floor."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from emolib.evaluation.details import Evaluation
from emolib.evaluation.paired import ALPHA, Gap
from emolib.evaluation.scored_rows import ScoredRows, paired_gap
from emolib.metrics import direction
from emolib.reporting.comparison import FLOOR, Comparison
from emolib.reporting.rows import same_rows
from emolib.studies.recipes import NOT_PREDICTING

ReadRows = Callable[[str], ScoredRows | None]
"""It returns an experiment's scored rows, if they were kept."""

Verdict = Literal["unmeasured", "alone", "no floor", "untested", "clear", "within noise"]


@dataclass(frozen=True)
class Entry:
    """One variant of one experiment, on the ranking's metric."""

    evaluation: Evaluation
    variant: str
    metric: str

    @property
    def experiment(self) -> str:
        return self.evaluation.record.experiment

    @property
    def value(self) -> float | None:
        return self.evaluation.metrics[self.variant].get(self.metric)

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.evaluation.intervals.get(self.variant, {}).get(self.metric)

    @property
    def is_saved(self) -> bool:
        return self.variant == self.evaluation.record.headline

    @property
    def is_floor(self) -> bool:
        return self.evaluation.record.method == FLOOR

    @property
    def has_siblings(self) -> bool:
        """Its experiment has other variants, so the experiment's name alone does not say which is meant."""
        return len(self.evaluation.metrics) > 1

    @property
    def merit(self) -> float:
        return -math.inf if self.value is None else direction(self.metric) * self.value


@dataclass(frozen=True)
class Ranking:
    """It holds every variant that was tested on one set of rows, the best first."""

    metric: str
    entries: tuple[Entry, ...]
    read_rows: ReadRows

    @classmethod
    def every(cls, evaluations: Sequence[Evaluation], read_rows: ReadRows) -> list[Ranking]:
        """Rank one corpus's models, once for each set of test rows. The largest set comes first."""
        groups: list[list[Evaluation]] = []
        for evaluation in sorted(evaluations, key=lambda each: -each.test_rows):
            if evaluation.record.method in NOT_PREDICTING:
                continue
            if group := next((group for group in groups if same_rows(group[0], evaluation)), None):
                group.append(evaluation)
            else:
                groups.append([evaluation])
        return [cls.of(group, read_rows) for group in groups]

    @classmethod
    def of(cls, evaluations: Sequence[Evaluation], read_rows: ReadRows) -> Ranking:
        """Rank by the metric that most experiments name. A tie goes to the floor, and then to a saved model."""
        metric = Counter(each.record.metric for each in evaluations).most_common(1)[0][0]
        entries = [
            Entry(each, variant, metric) for each in evaluations for variant in Comparison.of(each, (), ()).contenders
        ]
        entries.sort(key=lambda entry: (-entry.merit, not entry.is_floor, not entry.is_saved))
        return cls(metric, tuple(entries), read_rows)

    @property
    def best(self) -> Entry:
        return self.entries[0]

    @property
    def best_saved(self) -> Entry:
        return next(entry for entry in self.entries if entry.is_saved)

    @property
    def floor(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.is_floor), None)

    @property
    def rival(self) -> Entry | None:
        """The best model is tested against this one: the floor, or the next best if it is the floor itself."""
        if self.best.is_floor:
            return next((entry for entry in self.entries if not entry.is_floor), None)
        return self.floor

    @property
    def shown(self) -> list[Entry]:
        """Each experiment is shown by its best variant and by its saved one."""
        best = {entry.experiment: entry.variant for entry in reversed(self.entries)}
        return [entry for entry in self.entries if entry.is_saved or entry.variant == best[entry.experiment]]

    @property
    def tries(self) -> int:
        """So many models had the chance to come out above the floor by luck."""
        return 1 if self.best.is_floor else sum(not entry.is_floor for entry in self.entries)

    @cached_property
    def gap(self) -> Gap | None:
        """It is the best model's score less its rival's, if that can be tested."""
        if self.rival is None:
            return None
        ours = self.read_rows(self.best.experiment)
        theirs = self.read_rows(self.rival.experiment)
        if ours is None or theirs is None:
            return None
        meta = self.best.evaluation.meta
        gap = paired_gap((ours, self.best.variant), (theirs, self.rival.variant), meta, self.metric)
        return gap if math.isfinite(gap.p) else None

    @property
    def p(self) -> float | None:
        """The best was picked on the rows that test it, so its p-value is multiplied by the tries (Bonferroni)."""
        return min(1.0, self.gap.p * self.tries) if self.gap else None

    @property
    def verdict(self) -> Verdict:
        if self.best.value is None:
            return "unmeasured"
        if self.rival is None:
            return "alone" if self.floor else "no floor"
        if self.gap is None or self.p is None:
            return "untested"
        return "clear" if self.p < ALPHA and direction(self.metric) * self.gap.change > 0 else "within noise"
