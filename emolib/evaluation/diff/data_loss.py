"""Changes to a corpus that need someone's word, whatever the scores say."""

from collections.abc import Iterator

from emolib.corpus import Corpus
from emolib.evaluation.diff.data import lost_labels
from emolib.evaluation.diff.matching import Matching

FEWEST_RELABELLED = 10


def data_losses(old: Corpus, new: Corpus, matching: Matching) -> Iterator[str]:
    """Return a clause for each lost label, each label that now means something else, and the loss of most rows.

    A test on scores can miss these: a rare label hardly moves a metric, and a weak model has little to lose.
    """
    lost = lost_labels(old, new)
    for label in lost:
        yield f"it has lost the label {label!r}"
    if 2 * len(new) < len(old):
        yield f"only {len(new):,} of {len(old):,} rows are left"
    task = old.tasks.labels
    if task is None or task.kind == "distribution":
        return
    same = matching.same_question(old, new)
    for label in task.targets:
        if label in new.tasks.targets and label not in lost:
            had = old.targets[matching.old[same], old.tasks.targets.index(label)] > 0
            has = new.targets[matching.new[same], new.tasks.targets.index(label)] > 0
            changed = (had & ~has).sum()
            if changed >= FEWEST_RELABELLED and 2 * changed > had.sum():
                yield f"{changed:,} of {had.sum():,} rows no longer have the label {label!r}"
