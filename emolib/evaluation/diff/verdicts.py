"""The whole diff, as `emolib diff --json` prints it, and what counts as a regression."""

from typing import Literal

from emolib.base.settings import Settings
from emolib.evaluation.diff.data import CorpusDiff, LexiconDiff, ParamDiff, Shift
from emolib.evaluation.diff.models import ModelDiff, Paired
from emolib.evaluation.diff.paired import ALPHA, holm
from emolib.metrics import direction

Verdict = Literal["better", "worse", "within noise", "added", "removed", "not compared"]


class ExperimentDiff(Settings):
    variant: str
    metric: str
    verdict: Verdict
    reason: str = ""
    """Why it was not compared."""
    p_holm: float | None = None
    basis: Literal["shared rows", "unchanged answers"] = "shared rows"
    metrics: dict[str, dict[str, Shift]]
    """By variant: the figures of the metrics files, each over its own version's test rows."""
    shared: ModelDiff | None = None

    @property
    def headline(self) -> Paired | None:
        """The figures that the verdict rests on."""
        if self.shared is None:
            return None
        return (self.shared.metrics if self.basis == "shared rows" else self.shared.on_unchanged_answers).get(
            self.metric
        )


class Diff(Settings):
    old: str
    new: str
    data_changed: bool
    corpora: dict[str, CorpusDiff]
    lexicons: dict[str, LexiconDiff]
    """Like `corpora`, only those that changed."""
    params: dict[str, ParamDiff]
    experiments: dict[str, ExperimentDiff]
    stale: list[str] = []
    """The working tree's stages whose inputs have changed since they ran."""
    notes: list[str] = []

    def regressions(self, min_drop: float = 0.0) -> list[str]:
        """Why the new version may not pass. One that cannot be judged does not pass."""
        found = [f"{self.new} is not built: {self.stale[0]} is out of date. Run `dvc repro`."] if self.stale else []
        for name, experiment in self.experiments.items():
            headline = experiment.headline
            if experiment.verdict == "not compared":
                found.append(f"{name} could not be compared: {experiment.reason}.")
            elif experiment.verdict == "worse" and headline and abs(headline.change or 0) >= min_drop:
                figures = f"{headline.old:.3f} to {headline.new:.3f}"
                found.append(f"{name} is worse: {experiment.metric} went from {figures} on the {experiment.basis}.")
        if all(experiment.verdict in ("added", "removed") for experiment in self.experiments.values()):
            found.append(f"{self.old} and {self.new} share no test rows: no experiment is built in both.")
        return found


def judge(experiments: dict[str, ExperimentDiff]) -> dict[str, ExperimentDiff]:
    """Give each paired experiment its verdict, on its headline metric alone, Holm-corrected across experiments.

    Spoiled answers hide a spoiled model, since on them every model is poor. So where answers changed, the rows that
    kept theirs are a second test, which can turn "within noise" into "worse".
    """
    tests = {
        (name, basis): experiment.model_copy(update={"basis": basis})
        for name, experiment in experiments.items()
        for basis in ("shared rows", "unchanged answers")
    }
    ps = {key: test.headline.p for key, test in tests.items() if test.headline and test.headline.p is not None}
    decided = {key: _decide(tests[key], p) for key, p in holm(ps).items()}
    judged = {}
    for name, experiment in experiments.items():
        first, second = (decided.get((name, basis), experiment) for basis in ("shared rows", "unchanged answers"))
        judged[name] = second if (first.verdict, second.verdict) == ("within noise", "worse") else first
    return judged


def _decide(test: ExperimentDiff, p: float) -> ExperimentDiff:
    gain = direction(test.metric) * ((test.headline and test.headline.change) or 0)
    verdict = "within noise" if p >= ALPHA or not gain else "better" if gain > 0 else "worse"
    return test.model_copy(update={"verdict": verdict, "reason": "", "p_holm": p})
