"""Comparing two versions. Their tables come from DVC's cache through a temporary folder, never from the workspace."""

import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

from emolib.corpus import Corpus
from emolib.evaluation.bootstrap import RESAMPLES
from emolib.evaluation.diff import data
from emolib.evaluation.diff.matching import Matching
from emolib.evaluation.diff.models import IncomparableError, ModelDiff, Side, compare_models
from emolib.evaluation.diff.verdicts import Diff, ExperimentDiff, judge
from emolib.lexicons.table import Lexicon
from emolib.training.predictions import Predictions
from emolib.workspace import paths
from emolib.workspace.dvc.artifacts import NotCachedError, how_to_fetch, restore
from emolib.workspace.versions import Result, Version

T = TypeVar("T")

EXAMPLES = 5
_LEXICONS = (paths.LEXICONS, "lexicons", "mined_lexicons")


def compare(old: Version, new: Version, resamples: int = RESAMPLES, examples: int = EXAMPLES) -> Diff:
    with tempfile.TemporaryDirectory() as scratch:
        comparison = _Comparison(old, new, Path(scratch), resamples, examples)
        corpora = comparison.each_changed(comparison.corpus, paths.CORPORA, "corpora")
        lexicons = comparison.each_changed(comparison.lexicon, *_LEXICONS)
        experiments = judge(dict(comparison.experiments()))
    return Diff(
        old=old.name,
        new=new.name,
        data_changed=any(old.outputs(*kind) != new.outputs(*kind) for kind in ((paths.CORPORA, "corpora"), _LEXICONS)),
        corpora=corpora,
        lexicons=lexicons,
        params=dict(data.compare_params(old.params, new.params)),
        experiments=experiments,
        notes=list(dict.fromkeys(comparison.notes)),
    )


def stale_stages() -> list[str]:
    """The stages behind the working tree's metrics that have not run with today's inputs and params."""
    from emolib.workspace.dvc.pipeline import Pipeline

    pipeline = Pipeline()
    return pipeline.stale(list(pipeline.plan([name for name in pipeline.names if name.startswith("evaluate@")])))


class _Comparison:
    def __init__(self, old: Version, new: Version, scratch: Path, resamples: int, examples: int) -> None:
        self.old, self.new, self.scratch, self.resamples, self.examples = old, new, scratch, resamples, examples
        self.notes: list[str] = []
        self._corpora = cache(self._read_corpora)

    def each_changed(self, work: Callable[[str | None, str | None], T], folder: Path, *sections: str) -> dict[str, T]:
        """`work` on the two hashes of each output that differs, if the cache has them."""
        before, after, found = self.old.outputs(folder, *sections), self.new.outputs(folder, *sections), {}
        for name in before | after:
            if before.get(name) != after.get(name):
                try:
                    found[name] = work(before.get(name), after.get(name))
                except NotCachedError:
                    self.notes.append(f"{(folder / name).as_posix()} changed.")
        return found

    def corpus(self, before: str | None, after: str | None) -> data.CorpusDiff:
        return data.compare_corpora(*self._corpora(before, after))

    def lexicon(self, before: str | None, after: str | None) -> data.LexiconDiff:
        return data.compare_lexicons(*self._both(Lexicon.read, before, after))

    def experiments(self) -> Iterator[tuple[str, ExperimentDiff]]:
        listed = self.old.listed("experiments"), self.new.listed("experiments")
        for name in dict.fromkeys([*listed[1], *listed[0]]):
            before, after = self.old.result(name), self.new.result(name) if name in listed[1] else None
            if (latest := after or before) is None:
                continue
            shared, reason = None, ""
            if name not in listed[1]:
                verdict = "removed"
            elif before is None or (name not in listed[0] and before.predictions_hash is None):
                verdict = "added"
            else:
                verdict, reason = "not compared", f"{latest.metric} is undefined on so few or so alike shared test rows"
                try:
                    shared = self._pair(before, after)
                except (IncomparableError, NotCachedError) as error:
                    reason = str(error)
            values = {"variant": latest.variant, "metric": latest.metric, "verdict": verdict, "reason": reason}
            yield name, ExperimentDiff(**values, metrics=_shifts(before, after), shared=shared)

    def _pair(self, before: Result, after: Result | None) -> ModelDiff:
        if after is None:
            raise IncomparableError(f"it is not built in {self.new.name}")
        old, new, matching = self._corpora(before.corpus_hash, after.corpus_hash)
        first, second = self._both(Predictions.read, before.predictions_hash, after.predictions_hash)
        if not (old and new and matching and first and second):
            raise IncomparableError("dvc.lock does not record its predictions in both versions")
        sides = Side.of(old, first.variant(before.variant)), Side.of(new, second.variant(after.variant))
        return compare_models(*sides, matching, self.resamples, self.examples)

    def _read_corpora(
        self, before: str | None, after: str | None
    ) -> tuple[Corpus | None, Corpus | None, Matching | None]:
        old, new = self._both(Corpus.read, before, after)
        return old, new, Matching.of(old, new) if old and new else None

    def _both(self, read: Callable[[Path], T], before: str | None, after: str | None) -> list[T | None]:
        def one(version: Version, md5: str) -> T:
            try:
                return read(copy if (copy := self.scratch / md5).exists() else restore(md5, copy))
            except NotCachedError:
                problem = f"DVC's cache lacks the data of {version.name}"
                self.notes.append(f"{problem}, so only plain changes are shown. {how_to_fetch(version.commit)}")
                raise NotCachedError(problem) from None

        return [one(version, md5) if md5 else None for version, md5 in ((self.old, before), (self.new, after))]


def _shifts(before: Result | None, after: Result | None) -> dict[str, dict[str, data.Shift]]:
    old, new = (result.metrics if result else {} for result in (before, after))
    return {
        variant: {
            metric: data.Shift.of(old.get(variant, {}).get(metric), new.get(variant, {}).get(metric))
            for metric in new.get(variant, {}) | old.get(variant, {})
        }
        for variant in new | old
    }
