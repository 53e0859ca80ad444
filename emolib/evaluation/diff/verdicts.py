"""The whole diff, as `emolib diff --json` prints it, and what counts as a regression."""

from collections.abc import Iterator
from typing import Literal

from emolib.base.settings import Settings
from emolib.evaluation.diff.data import CorpusDiff, LexiconDiff, ParamDiff, Shift
from emolib.evaluation.diff.experiments import Measurements
from emolib.evaluation.diff.models import Paired
from emolib.evaluation.paired import ALPHA, holm
from emolib.metrics import direction

Verdict = Literal["better", "worse", "within noise", "unchanged", "added", "removed", "not compared"]
Basis = Literal["shared rows", "unchanged answers", "old test rows"]

_FAMILIES: tuple[tuple[Basis, ...], ...] = (("shared rows", "unchanged answers"), ("old test rows",))
"""The tests that are corrected together. The last is often the first over again, so it has a family of its own."""


class ExperimentDiff(Measurements):
    variant: str
    metric: str
    verdict: Verdict
    p_holm: float | None = None
    basis: Basis = "shared rows"
    metrics: dict[str, dict[str, Shift]]
    """By variant: the figures of the metrics files, each over its own version's test rows."""

    def on(self, basis: Basis) -> Paired | None:
        """Return the headline metric of both models on those rows."""
        if basis == "old test rows":
            return self.old_rows.metrics.get(self.metric) if self.old_rows else None
        if self.shared is None:
            return None
        return (self.shared.metrics if basis == "shared rows" else self.shared.on_unchanged_answers).get(self.metric)

    @property
    def headline(self) -> Paired | None:
        """Return the figures that the verdict rests on."""
        return self.on(self.basis)

    def gain(self, basis: Basis) -> float:
        """Return the change on those rows, signed so that more is better."""
        figures = self.on(basis)
        return direction(self.metric) * ((figures and figures.change) or 0)

    def grounds(self, old: str, new: str) -> str:
        """Whose rows and answers the verdict rests on, given the versions' names."""
        return {
            "shared rows": f"the shared test rows, with the answers of {new}",
            "unchanged answers": "the shared test rows whose answers are the same in both versions",
            "old test rows": f"the test rows and answers of {old}",
        }[self.basis]

    @property
    def outdoes_old(self) -> bool:
        """Return whether the new version is the better one to hold later versions to.

        It is if it wins on the old version's own test, or draws and has been tested on more rows. A draw alone is not
        enough: answers can go bad for a long time before the model does.
        """
        if self.old_rows is None:
            return False
        gain = self.gain("old test rows")
        return gain > 0 or (gain == 0 and self.test_rows_added > 0)


class Diff(Settings):
    old: str
    new: str
    data_changed: bool
    corpora: dict[str, CorpusDiff]
    lexicons: dict[str, LexiconDiff]
    """Like `corpora`, only those that changed."""
    params: dict[str, ParamDiff]
    experiments: dict[str, ExperimentDiff]
    against_best: dict[str, ExperimentDiff] = {}
    """If the old version is the accepted one: the experiments whose best accepted version is an earlier one."""
    best: dict[str, str] = {}
    """That earlier version's name, for each of them."""
    best_missing: str = ""
    """Why such a version could not be found."""
    stale: list[str] = []
    """The working tree's stages whose inputs have changed since they ran."""
    notes: list[str] = []

    def regressions(self, min_drop: float = 0.0) -> list[str]:
        """Return why the new version may not pass. One that cannot be judged does not pass."""
        found = [f"{self.new} is not built: {self.stale[0]} is out of date. Run `dvc repro`."] if self.stale else []
        for name, experiment in self.experiments.items():
            problems = list(self._problems(name, experiment, self.old, min_drop))
            if not problems and name in self.against_best:
                problems = list(self._problems(name, self.against_best[name], self.best[name], min_drop))
            found += problems
        if self.best_missing:
            found.append(self.best_missing)
        if all(experiment.verdict in ("added", "removed") for experiment in self.experiments.values()):
            found.append(f"{self.old} and {self.new} share no test rows: no experiment is built in both.")
        return found

    def _problems(self, name: str, experiment: ExperimentDiff, old: str, min_drop: float) -> Iterator[str]:
        for loss in experiment.losses:
            yield f"{name} has other data than in {old}: {loss}."
        headline = experiment.headline
        if experiment.verdict == "worse" and headline and abs(headline.change or 0) >= min_drop:
            figures = f"{experiment.metric} went from {headline.old:.3f} to {headline.new:.3f}"
            yield f"{name} is worse than in {old}: {figures} on {experiment.grounds(old, self.new)}."
        elif experiment.reason:
            yield f"{name} could not be compared with {old}: {experiment.reason}."


def give_verdicts(experiments: dict[str, ExperimentDiff]) -> dict[str, ExperimentDiff]:
    """Give each paired experiment its verdict, on its headline metric alone, Holm-corrected across experiments.

    A test in which the models do not differ can raise no false alarm, so it does not count towards the correction.
    """
    ps: dict[str, dict[Basis, float]] = {name: {} for name in experiments}
    for family in _FAMILIES:
        tests = {(name, basis): each.on(basis) for name, each in experiments.items() for basis in family}
        defined = {key: test for key, test in tests.items() if test and test.p is not None}
        corrected = holm({key: test.p or 0.0 for key, test in defined.items() if test.low or test.high})
        for name, basis in defined:
            ps[name][basis] = corrected.get((name, basis), 1.0)
    return {name: _decide(experiment, ps[name]) for name, experiment in experiments.items()}


def _decide(experiment: ExperimentDiff, ps: dict[Basis, float]) -> ExperimentDiff:
    """A drop in any test makes it worse, and the largest is reported. Otherwise the first test decides."""
    if experiment.verdict == "unchanged" or not (experiment.shared or experiment.old_rows):
        return experiment
    significant = [basis for basis, p in ps.items() if p < ALPHA and experiment.gain(basis)]
    drops = [basis for basis in significant if experiment.gain(basis) < 0]
    reason = experiment.reason or _too_little(experiment, ps)
    if drops:
        basis = min(drops, key=experiment.gain)
        verdict = "worse"
    elif reason:
        return experiment.model_copy(update={"verdict": "not compared", "reason": reason})
    else:
        basis = "shared rows" if "shared rows" in ps else "old test rows"
        verdict = "better" if basis in significant else "within noise"
    return experiment.model_copy(update={"verdict": verdict, "reason": reason, "basis": basis, "p_holm": ps[basis]})


def _too_little(experiment: ExperimentDiff, ps: dict[Basis, float]) -> str:
    """Return why the old test rows cannot clear the new version, if they cannot."""
    rows = experiment.old_rows
    if rows and not rows.enough:
        reason = f"only {rows.rows:,} of the {rows.total:,} old test rows can judge both models, which is too few"
        if rows.trained_on:
            reason += f"; one of the models trained on {rows.trained_on:,}, or on near copies of them"
        if rows.unscored:
            reason += f"; the saved model cannot score {rows.unscored:,} that are gone"
        return reason
    if "old test rows" not in ps:
        return f"{experiment.metric} is undefined on so few or so alike test rows"
    return ""
