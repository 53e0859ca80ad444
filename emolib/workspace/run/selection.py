"""Which stages a run takes in, and whether it has anything to do. This imports nothing heavier than DVC."""

from collections.abc import Sequence

from emolib.base.errors import EmolibError
from emolib.stage_table import GROUPS
from emolib.workspace import paths
from emolib.workspace.add import provenance
from emolib.workspace.dvc.pipeline import Pipeline
from emolib.workspace.history import versions


def select(chosen: Sequence[str], names: list[str]) -> list[str]:
    """Return the stages that these words name: `train@NAME`, a verb such as `train`, or a group such as `training`."""
    verbs = {name: name.partition("@")[0] for name in names}
    known = dict.fromkeys([*GROUPS, *(verb for group in GROUPS.values() for verb in group), *verbs.values()])
    if unknown := [word for word in chosen if word not in known and word not in names]:
        raise EmolibError(
            f"No stage is named {unknown[0]!r}. Name one that `dvc stage list` shows, or one of {', '.join(known)}."
        )
    wanted = {part for word in chosen for part in GROUPS.get(word, (word,))}
    return [name for name in names if not chosen or name in wanted or verbs[name] in wanted]


def idle_stages(chosen: Sequence[str]) -> list[str] | None:
    """Return a run's stages if it has nothing to take in, to build or to publish, and otherwise None."""
    if not (versions.is_copy(paths.LAST_RUN) and provenance.settled()):
        return None
    pipeline = Pipeline()
    planned = list(pipeline.plan(select(chosen, pipeline.names)))
    return planned if pipeline.up_to_date(planned) else None
