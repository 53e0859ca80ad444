"""Comparing two versions. Their tables come from DVC's cache through a temporary folder, never from the workspace."""

import tempfile
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus
from emolib.evaluation.bootstrap import RESAMPLES
from emolib.evaluation.diff import data
from emolib.evaluation.diff.experiments import Measurements, gather, unchanged
from emolib.evaluation.diff.matching import Matching
from emolib.evaluation.diff.models import IncomparableError, ScoredRows
from emolib.evaluation.diff.verdicts import Diff, ExperimentDiff, Verdict, give_verdicts
from emolib.lexicons.table import Lexicon
from emolib.metrics import Scores
from emolib.training.predictions import Predictions
from emolib.workspace import paths
from emolib.workspace.dvc.artifacts import NotCachedError, how_to_fetch, restore
from emolib.workspace.history.versions import RecordedResult, Version

T = TypeVar("T")

EXAMPLES = 5
_LEXICONS = (paths.LEXICONS, "lexicons", "mined_lexicons")


def compare(
    old: Version,
    new: Version,
    resamples: int = RESAMPLES,
    examples: int = EXAMPLES,
    only: Collection[str] | None = None,
) -> Diff:
    """Find what changed in the data, the params and the experiments, or `only` in those experiments that are named."""
    with tempfile.TemporaryDirectory() as scratch:
        differ = _Differ(old, new, Path(scratch), resamples, examples)
        corpora = differ.each_changed(differ.corpus, paths.CORPORA, "corpora")
        lexicons = differ.each_changed(differ.lexicon, *_LEXICONS)
        experiments = give_verdicts(dict(differ.experiments(only)))
    return Diff(
        old=old.name,
        new=new.name,
        data_changed=any(old.outputs(*kind) != new.outputs(*kind) for kind in ((paths.CORPORA, "corpora"), _LEXICONS)),
        corpora=corpora,
        lexicons=lexicons,
        params=dict(data.compare_params(old.params, new.params)),
        experiments=experiments,
        notes=list(dict.fromkeys(differ.notes)),
    )


def stale_stages() -> list[str]:
    """Return the stages behind the working tree's metrics that have not run with today's inputs and params."""
    from emolib.workspace.dvc.pipeline import Pipeline

    pipeline = Pipeline()
    return pipeline.stale(list(pipeline.plan([name for name in pipeline.names if name.startswith("evaluate@")])))


class _Differ:
    def __init__(self, old: Version, new: Version, scratch: Path, resamples: int, examples: int) -> None:
        self.old = old
        self.new = new
        self.scratch = scratch
        self.resamples = resamples
        self.examples = examples
        self.notes: list[str] = []
        self._corpora = cache(self._read_corpora)

    def each_changed(self, work: Callable[[str | None, str | None], T], folder: Path, *sections: str) -> dict[str, T]:
        """Run `work` on the two hashes of each output that differs, if the cache has them."""
        before = self.old.outputs(folder, *sections)
        after = self.new.outputs(folder, *sections)
        found = {}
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

    def experiments(self, only: Collection[str] | None) -> Iterator[tuple[str, ExperimentDiff]]:
        in_old = self.old.listed("experiments")
        in_new = self.new.listed("experiments")
        for name in dict.fromkeys([*in_new, *in_old]):
            if only is not None and name not in only:
                continue
            before = self.old.result(name)
            after = self.new.result(name) if name in in_new else None
            if (latest := after or before) is None:
                continue
            measured = Measurements()
            verdict: Verdict
            if name not in in_new:
                verdict = "removed"
                if name in in_old and latest.predictions_hash:
                    measured = Measurements(reason=f"{self.new.name} does not list it, so its model would be gone")
            elif before is None or (name not in in_old and before.predictions_hash is None):
                verdict = "added"
            else:
                verdict, measured = self._pair(before, after)
            values = {"variant": latest.variant, "metric": latest.metric, "metrics": _shifts(before, after)}
            yield name, ExperimentDiff(**values, **dict(measured), verdict=verdict)

    def _pair(self, before: RecordedResult, after: RecordedResult | None) -> tuple[Verdict, Measurements]:
        """The verdict is "not compared" until `give_verdicts` gives a better one."""
        if after is None:
            return "not compared", Measurements(reason=f"it is not built in {self.new.name}")
        try:
            old, new, matching = self._corpora(before.corpus_hash, after.corpus_hash)
            first, second = self._both(Predictions.read, before.predictions_hash, after.predictions_hash)
            if not (old and new and matching and first and second):
                raise IncomparableError("dvc.lock does not record its predictions in both versions")
            sides = ScoredRows.of(old, first.variant(before.variant)), ScoredRows.of(new, second.variant(after.variant))
        except (IncomparableError, NotCachedError) as error:
            if before == after and after.predictions_hash:
                return "unchanged", Measurements()
            return "not compared", Measurements(reason=str(error))
        saved = partial(self._score, after.model_hash, len(new.tasks.targets))
        measured = gather(*sides, matching, saved, self.resamples, self.examples)
        return "unchanged" if unchanged(*sides, matching) else "not compared", measured

    def _score(self, md5: str | None, targets: int, rows: pd.DataFrame) -> Scores:
        """Score rows with the new saved model. They get NaN if there is none, or if their image has gone with them."""
        from emolib.prediction.model import Model

        values = np.full((len(rows), targets), np.nan, np.float32)
        try:
            _, model = self._both(Model.load, None, md5)
        except NotCachedError as error:
            raise IncomparableError(str(error)) from None
        except EmolibError:
            model = None
        if model is None:
            return Scores(values, np.zeros(values.shape, bool))
        images = rows["image"] if model.sees_images and "image" in rows else None
        whole = np.ones(len(rows), bool)
        if images is not None:
            whole = np.array([not had or Path(name).is_file() for name, had in rows[["image", "image_hash"]].values])
            images = images[whole]
        if whole.any():
            documents = rows["document"][whole] if "document" in rows else None
            table = model.predict(rows["text"][whole], documents, images)
            values[whole] = table[[f"score_{target}" for target in model.tasks.targets]]
        return model.card.decision(model.tasks, values)

    def _read_corpora(
        self, before: str | None, after: str | None
    ) -> tuple[Corpus | None, Corpus | None, Matching | None]:
        old, new = self._both(Corpus.read, before, after)
        return old, new, Matching.of(old, new) if old and new else None

    def _both(self, read: Callable[[Path], T], before: str | None, after: str | None) -> list[T | None]:
        def one(version: Version, md5: str) -> T:
            try:
                copy = self.scratch / md5
                return read(copy if copy.exists() else restore(md5, copy))
            except NotCachedError:
                problem = f"DVC's cache lacks the data of {version.name}"
                self.notes.append(f"{problem}, so only plain changes are shown. {how_to_fetch(version.commit)}")
                raise NotCachedError(problem) from None

        return [one(version, md5) if md5 else None for version, md5 in ((self.old, before), (self.new, after))]


def _shifts(before: RecordedResult | None, after: RecordedResult | None) -> dict[str, dict[str, data.Shift]]:
    old, new = (result.metrics if result else {} for result in (before, after))
    return {
        variant: {
            metric: data.Shift.of(old.get(variant, {}).get(metric), new.get(variant, {}).get(metric))
            for metric in new.get(variant, {}) | old.get(variant, {})
        }
        for variant in new | old
    }
