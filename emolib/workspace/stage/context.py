"""What every stage does around its own work, so that DVC never records a wrong result as up to date."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from emolib.base.errors import EmolibError, exit_on_error, explaining_imports
from emolib.base.files import delete, delete_partials, digest, files_under
from emolib.workspace import paths
from emolib.workspace.params import Params, check, document
from emolib.workspace.stage import graph, stamps
from emolib.workspace.stage.watchdog import FAILURE_NOTE


@dataclass(frozen=True)
class Context:
    params: Params
    stage: graph.Stage

    @property
    def key(self) -> str:
        """The entry of params.yaml that this stage builds."""
        return self.stage.key or ""

    @cached_property
    def hashes(self) -> dict[str, str]:
        """The SHA-256 of each input, and of each package that the stage runs."""
        return {dep.as_posix(): digest(dep) for dep in self.stage.deps} | _code(self.stage)

    def state(self) -> Path:
        """A folder for resuming, which belongs to these inputs, params and code. Any older one is deleted."""
        basis = json.dumps([self.hashes, self.stage.params], sort_keys=True, default=str)
        folder = paths.STATE / self.stage.name / hashlib.sha256(basis.encode()).hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        for other in set(folder.parent.iterdir()) - {folder}:
            delete(other)
        return folder


def main(work: Callable[[Context], None]) -> None:
    """Run `work` as the stage of the same name, for the entry that the command line names."""
    with exit_on_error(), _noting_failure(), explaining_imports():
        name = "@".join([work.__name__, *sys.argv[1:2]])
        values = document()
        params = check(values)
        stage = graph.stage(name, values)
        if stage is None:
            raise EmolibError(f"{paths.PARAMS} gives no stage {name}. `dvc stage list` shows the stages.")
        (paths.STATE / name).mkdir(parents=True, exist_ok=True)  # it stays if the stage fails, which `predict` reports
        before = _signatures(stage)
        _check_stamp(stage, Path(params.code))
        for out in stage.outs:
            delete_partials(out)
        work(Context(params, stage))
        # DVC hashes the dependencies after the command, so it would take an edited one for the one that was used.
        after = _signatures(stage)
        changed = [path for path in before.keys() | after.keys() if before.get(path) != after.get(path)]
        if changed or graph.stage(name, document()) != stage:
            for path in (*stage.outs, paths.STATE / name):
                delete(path)
            raise EmolibError(
                f"{min(changed, default=paths.PARAMS.name)} changed while {name} was running. Run it again."
            )
        delete(paths.STATE / name)


def _check_stamp(stage: graph.Stage, code: Path) -> None:
    """Refuse to run code other than what DVC will record. A stage that is run by hand records nothing."""
    if "DVC_STAGE" not in os.environ or (stage.stamps and all(map(stamps.holds, stage.stamps))):
        return
    stamps.check_pin(code)
    if not stage.stamps:
        raise EmolibError(
            f"{paths.PIPELINE}: {stage.name} does not depend on {paths.STAMPS.as_posix()}, so changed code would not "
            "rerun it. Settle dvc.yaml.merge if `emolib refresh` has left one, or restore that line."
        )
    raise EmolibError(f"The code of {stage.name} has changed since it was stamped. Run `dvc repro {stamps.STAGE}`.")


@contextmanager
def _noting_failure() -> Iterator[None]:
    try:
        yield
    except EmolibError as error:
        if note := os.environ.get(FAILURE_NOTE):
            Path(note).write_text(str(error), "utf-8")
        raise


def _code(stage: graph.Stage) -> dict[str, str]:
    return {name: found for key in stage.stamps for name, found in stamps.packages(key).items()}


def _signatures(stage: graph.Stage) -> dict[str, object]:
    """Note what changes whenever one of the stage's inputs or packages does."""
    stats = {file.as_posix(): file.stat() for dep in stage.deps for file in files_under(dep)}
    return {**{file: (stat.st_size, stat.st_mtime_ns) for file, stat in stats.items()}, **_code(stage)}
