"""All that is measured about two versions of one experiment."""

from emolib.base.settings import Settings
from emolib.evaluation.diff.data_loss import data_losses
from emolib.evaluation.diff.matching import Matching
from emolib.evaluation.diff.models import IncomparableError, ModelDiff, ScoredRows, compare_models, label_f1
from emolib.evaluation.diff.old_rows import OldRows, SavedModel, compare_on_old_rows


class Measurements(Settings):
    shared: ModelDiff | None = None
    old_rows: OldRows | None = None
    test_rows_added: int = 0
    """How many more rows the new version tests on; negative if fewer."""
    new_labels: dict[str, float] = {}
    """The F1 of each label that only the new version has, on its own test rows and answers."""
    losses: list[str] = []
    """What happened to its corpus that the gate does not let pass."""
    reason: str = ""
    """Why it was not compared."""


def gather(
    old: ScoredRows, new: ScoredRows, matching: Matching, saved: SavedModel, resamples: int, examples: int
) -> Measurements:
    shared = None
    old_rows = None
    reason = ""
    try:
        shared = compare_models(old, new, matching, resamples, examples)
        if shared and shared.rows == len(old.rows) and not shared.changed_answers:
            old_rows = OldRows(rows=shared.rows, gone=0, trained_on=0, unscored=0, metrics=shared.metrics)
        else:
            old_rows = compare_on_old_rows(old, new, matching, saved, resamples)
    except IncomparableError as error:
        reason = str(error)
    return Measurements(
        shared=shared,
        old_rows=old_rows,
        test_rows_added=len(new.rows) - len(old.rows),
        new_labels={label: f1 for label, f1 in label_f1(new).items() if label not in old.corpus.tasks.targets},
        losses=list(data_losses(old.corpus, new.corpus, matching)),
        reason=reason,
    )


def unchanged(old: ScoredRows, new: ScoredRows, matching: Matching) -> bool:
    """Return whether both versions have the same rows and answers, and give every test row the same scores."""
    if not len(old.corpus) == len(new.corpus) == len(matching.old) or (matching.edited | matching.relabelled).any():
        return False
    if old.corpus.tasks != new.corpus.tasks or (len(old.rows), len(old.seeds)) != (len(new.rows), len(new.seeds)):
        return False
    places = new.places(matching.new[old.rows])  # every old row is matched, and in order
    return bool((places >= 0).all()) and all(
        (before.values == after.values[places]).all() and (before.chosen == after.chosen[places]).all()
        for before, after in zip(old.seeds, new.seeds, strict=True)
    )
