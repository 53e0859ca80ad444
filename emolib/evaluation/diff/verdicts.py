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
    metrics: dict[str, dict[str, Shift]]
    """By variant: the figures of the metrics files, each over its own version's test rows."""
    shared: ModelDiff | None = None

    @property
    def headline(self) -> Paired | None:
        return self.shared.metrics.get(self.metric) if self.shared else None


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
                found.append(f"{name} is worse: {experiment.metric} went from {figures} on the shared test rows.")
        if all(experiment.verdict in ("added", "removed") for experiment in self.experiments.values()):
            found.append(f"{self.old} and {self.new} share no test rows: no experiment is built in both.")
        return found


def judge(experiments: dict[str, ExperimentDiff]) -> dict[str, ExperimentDiff]:
    """Give each paired experiment its verdict: one test each, on its headline metric, Holm-corrected across them."""
    headlines = {name: headline for name, experiment in experiments.items() if (headline := experiment.headline)}
    corrected = holm({name: headline.p for name, headline in headlines.items() if headline.p is not None})
    judged = dict(experiments)
    for name, p in corrected.items():
        gain = direction(experiments[name].metric) * (headlines[name].change or 0)
        verdict = "within noise" if p >= ALPHA or not gain else "better" if gain > 0 else "worse"
        judged[name] = experiments[name].model_copy(update={"verdict": verdict, "reason": "", "p_holm": p})
    return judged
