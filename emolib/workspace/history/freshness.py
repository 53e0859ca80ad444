"""Whether an experiment's model is still the one that the workspace's data and params would give.

This is the part of `dvc status` that bears on one model, at a small part of its cost. Changed code does not count.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAMLError

from emolib.base.errors import EmolibError
from emolib.studies.entries import Document
from emolib.workspace import paths
from emolib.workspace.add import provenance
from emolib.workspace.dvc.hashes import current_md5, locked_stages, recorded
from emolib.workspace.stage import graph

_REBUILD = "`emolib run` builds it again."


def notices(experiment: str, document: Document) -> list[str]:
    """Say what someone who is about to use this model should know."""
    try:
        return list(_notices(experiment, document))
    except (EmolibError, OSError, YAMLError) as error:
        return [f"Whether {experiment} is up to date cannot be told: {error}"]


def failure(experiment: str, document: Document) -> str | None:
    """Say so if a stage of this experiment was started and has left no result."""
    root = paths.root()
    for stage in _stages_behind(f"evaluate@{experiment}", graph.stages(document)):
        # A stage removes its state once it succeeds. Outputs that are back have come from DVC's cache.
        if (root / paths.STATE / stage.name).is_dir() and not all((root / out).exists() for out in stage.outs):
            return f"The last build of {experiment} failed at {stage.name}, or is still running."
    return None


def _notices(experiment: str, document: Document) -> Iterator[str]:
    if failed := failure(experiment, document):
        yield failed
    stages = _stages_behind(f"train@{experiment}", graph.stages(document))
    locked = locked_stages(stage.name for stage in stages)
    built = {path: md5 for entry in locked.values() for path, md5 in recorded(entry, "outs").items()}
    changes = [change for stage in stages for change in _changes(stage, locked.get(stage.name), built, document)]
    originals = provenance.changed_originals()
    changes += [str(originals[stage.key]) for stage in stages if stage.section == "corpora" and stage.key in originals]
    if changes:
        changed = ", ".join(dict.fromkeys(changes))
        yield f"{experiment} is older than its data and is out of date. Changed since: {changed}. {_REBUILD}"
    model = paths.MODELS / experiment
    if model in built and built[model] != current_md5(model):
        yield f"{model.as_posix()} is not the model that dvc.lock records. `dvc checkout` or `dvc pull` brings it."


def _stages_behind(name: str, stages: dict[str, graph.Stage]) -> list[graph.Stage]:
    """List a stage and all that it rests on, the earliest first."""
    makers: dict[Path, list[str]] = {}
    for stage in stages.values():
        for out in stage.outs:
            for path in (out, out.parent):  # `merge` depends on the folder of all word lists
                makers.setdefault(path, []).append(stage.name)
    needed: set[str] = set()
    pending = [name] if name in stages else []
    while pending:
        if (current := pending.pop()) not in needed:
            needed.add(current)
            pending += [maker for dep in stages[current].deps for maker in makers.get(dep, ())]
    return [stage for stage in stages.values() if stage.name in needed]


def _changes(
    stage: graph.Stage, entry: dict[str, Any] | None, built: dict[Path, str], document: Document
) -> Iterator[str]:
    """Name the params and inputs of a stage that are not as they were when it last ran."""
    if entry is None:
        return
    used_params = entry.get("params", {}).get(paths.PARAMS.name, {})
    for key, value in stage.params.items():
        if used_params.get(key, value) != value:
            yield f"{key} in {paths.PARAMS}"
    code = (document.get("code", paths.CODE), "tasks")
    for dep, used in recorded(entry, "deps").items():
        if dep not in stage.deps or any(dep.is_relative_to(folder) for folder in code):
            continue
        if dep in built:
            now: str | None = built[dep]
        elif dep.is_relative_to("data"):
            continue
        else:
            now = current_md5(dep)
        if now not in (None, used):
            yield dep.as_posix()
