"""The gate: holding a version to the accepted one, and each experiment to its best accepted version."""

from dataclasses import dataclass, field

from emolib.base.errors import EmolibError
from emolib.evaluation.bootstrap import RESAMPLES
from emolib.evaluation.diff.verdicts import Diff
from emolib.workspace import git
from emolib.workspace.history import accepted
from emolib.workspace.history.accepted import ACCEPTED, AcceptedVersions
from emolib.workspace.history.diff import EXAMPLES, compare
from emolib.workspace.history.versions import Version

_ADVICE = (
    f"The accepted version stays as it was. `emolib diff {ACCEPTED}` shows what changed, and `emolib accept` takes "
    "this version all the same."
)


@dataclass(frozen=True)
class GateDecision:
    accepted_now: AcceptedVersions | None
    """What is accepted from now on."""
    objections: list[str] = field(default_factory=list)
    """They hold no row's text or id, since they reach commit messages and Prefect's log."""

    def enforce(self) -> None:
        if self.objections:
            raise EmolibError("\n".join([*self.objections, _ADVICE]))


def judge(min_drop: float = 0.0) -> GateDecision:
    """Judge what is built in the working tree. The first version with an experiment has nothing to be held to."""
    new = Version("this version")
    current = accepted.read()
    fingerprint = new.fingerprint
    if fingerprint is None or (current and fingerprint == current.accepted):
        return GateDecision(current)
    if current is None:
        return GateDecision(AcceptedVersions(accepted=fingerprint))
    if fingerprint == current.withdrawn:
        return GateDecision(current, ["This is the version that `emolib accept` went back from."])
    try:
        old = Version("the accepted version", accepted.commit_of(current.accepted))
        if not old.built():
            return GateDecision(AcceptedVersions(accepted=fingerprint))
        diff = compare_with_best(old, new, examples=0)
    except EmolibError as error:
        return GateDecision(current, [str(error)])
    if regressions := diff.regressions(min_drop):
        return GateDecision(current, [*regressions, *diff.notes])
    return GateDecision(AcceptedVersions(accepted=fingerprint, best=_still_best(diff, current)))


def compare_with_best(old: Version, new: Version, resamples: int = RESAMPLES, examples: int = EXAMPLES) -> Diff:
    """Return the diff of two versions. If the old one is accepted, the best accepted versions are compared as well.

    Steps that are each within noise would otherwise add up to any drop.
    """
    diff = compare(old, new, resamples, examples)
    current = accepted.read()
    if current is None or old.fingerprint != current.accepted:
        return diff
    changed = [name for name, each in diff.experiments.items() if each.verdict not in ("unchanged", "added", "removed")]
    earlier = {name: current.best[name] for name in changed if name in current.best}
    for fingerprint in dict.fromkeys(earlier.values()):
        try:
            commit = accepted.commit_of(fingerprint)
        except EmolibError as error:
            return diff.model_copy(update={"best_missing": str(error)})
        best = Version(f"the best accepted version ({git.short(commit)})", commit)
        found = compare(best, new, resamples, 0, only=[name for name in earlier if earlier[name] == fingerprint])
        diff = diff.model_copy(
            update={
                "against_best": diff.against_best | found.experiments,
                "best": diff.best | dict.fromkeys(found.experiments, found.old),
                "notes": list(dict.fromkeys([*diff.notes, *found.notes])),
            }
        )
    return diff


def _still_best(diff: Diff, current: AcceptedVersions) -> dict[str, str]:
    """Return the experiments in which a version that has passed does not take the place of the best one before it."""
    best = {}
    for name, experiment in diff.experiments.items():
        if experiment.verdict == "unchanged":
            if name in current.best:
                best[name] = current.best[name]
        elif experiment.verdict not in ("added", "removed") and not diff.against_best.get(name, experiment).outdoes_old:
            best[name] = current.best.get(name, current.accepted)
    return best
