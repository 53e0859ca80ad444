"""DVC's graph, driven from this process: DVC decides what is stale and records what is built, and we run the commands.

A `dvc repro` for each stage would cost two seconds, even where there is nothing to do. None of this is DVC's public
API, which is why pyproject.toml pins its version.
"""

import json
import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import dvc.utils.serialize._common as dvc_serialize
from dvc.exceptions import DvcException
from dvc.repo import Repo
from dvc.repo.reproduce import get_active_graph, plan_repro
from dvc.stage import PipelineStage
from dvc.stage.cache import RunCacheNotFoundError
from dvc.stage.run import _enforce_cmd_list, _make_cmd, get_executable, prepare_kwargs

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, read_json
from emolib.workspace import paths
from emolib.workspace.add import provenance
from emolib.workspace.dvc import commands
from emolib.workspace.stage import stamps

StageStatus = Literal["up to date", "restored from the run cache", "built"]


@dataclass(frozen=True)
class Command:
    """A stage's shell command, as DVC would start it."""

    args: list[str] | str
    cwd: str
    env: dict[str, str]


def _dump_whole(path: str, data: Any, dumper: Callable, fs: Any = None, **options: Any) -> None:
    """DVC rewrites dvc.lock in place, so a kill or a full disk would leave half of it."""
    with atomic(Path(path)) as partial, partial.open("w", encoding="utf-8") as file:
        dumper(data, file, **options)


dvc_serialize._dump_data = _dump_whole
logging.getLogger("dvc").setLevel(logging.ERROR)


@contextmanager
def _plainly() -> Iterator[None]:
    try:
        yield
    except DvcException as error:
        raise EmolibError(f"DVC: {error}" + (f" ({error.__cause__})" if error.__cause__ else "")) from None
    except (OSError, sqlite3.OperationalError) as error:
        raise EmolibError(f"DVC could not read or write its files ({error}). Check that the disk has room.") from None


class _NotBuilt(Exception):
    """No run cache has the stage."""


def _refuse(_: list[Command]) -> None:
    raise _NotBuilt


class Pipeline:
    """The stages of the current workspace. Threads may build different ones at once."""

    def __init__(self) -> None:
        self._mutex = threading.Lock()
        with _plainly():
            self._repo = Repo(_wait_for_lock=True)
            self._graph = get_active_graph(self._repo.index.graph)
        self._stages = {stage.addressing: stage for stage in self._graph}

    @property
    def names(self) -> list[str]:
        """The stages of dvc.yaml."""
        return [name for name, stage in self._stages.items() if isinstance(stage, PipelineStage)]

    @property
    def sources(self) -> list[str]:
        """Each file or folder that `dvc add` tracks is a stage too, named by its .dvc file."""
        return [name for name, stage in self._stages.items() if not isinstance(stage, PipelineStage)]

    @property
    def remote(self) -> str | None:
        return self._repo.config["core"].get("remote")

    def plan(self, names: list[str]) -> dict[str, list[str]]:
        """Those stages and all that they rest on, in an order that works, each with the stages just before it."""
        steps = plan_repro(self._graph, [self._stages[name] for name in names]) if names else []
        return {step.addressing: [before.addressing for before in self._graph.successors(step)] for step in steps}

    def files_for_git(self, names: list[str]) -> list[Path]:
        """Those stages' outputs that DVC leaves to git, and the files in which it notes the others."""
        stages = [self._stages[name] for name in names]
        uncached = [out.fs_path for stage in stages for out in stage.outs if not out.use_cache]
        ignores = [Path(out.fs_path).with_name(".gitignore") for stage in stages for out in stage.outs if out.use_cache]
        files = {*uncached, *ignores, *(stage.path for stage in stages), *filter(Path.exists, provenance.TEMPLATES)}
        return list({Path(os.path.relpath(file)) for file in files})

    def dependencies(self) -> set[Path]:
        return {Path(dependency.def_path) for stage in self._stages.values() for dependency in stage.deps}

    def stale(self, names: list[str]) -> list[str]:
        """List those of the stages that ran with other inputs, params or code than they have now. It takes no lock."""

        def edited(dependency: Any) -> bool:
            return dependency.exists and bool(dependency.workspace_status())

        def restamped(stage: PipelineStage) -> bool:
            keys = (key for dep in stage.params if Path(dep.def_path) == paths.STAMPS for key in dep.params)
            return not all(map(stamps.holds, keys))

        with _plainly():
            code_edited = stamps.STAGE in self._stages and any(map(edited, self._stages[stamps.STAGE].deps))
            judged = set(self.names) - {provenance.STAGE, stamps.STAGE}
            stale = [
                stage.addressing
                for stage in (self._stages[name] for name in names if name in judged)
                if stage.changed_stage() or any(map(edited, stage.deps)) or (code_edited and restamped(stage))
            ]
        return [provenance.STAGE, *stale] if provenance.changed_originals() else stale

    def up_to_date(self, names: list[str]) -> bool:
        """Tell whether `reproduce` would leave all of those stages as they are."""
        stages = [self._stages[name] for name in names if name != provenance.STAGE]
        with _plainly(), self._repo.lock:
            self._forget_damaged_locks()
            return not any(stage.changed() for stage in stages)

    def reproduce(self, name: str, execute: Callable[[list[Command]], None], pull: bool = False) -> StageStatus:
        """Bring one stage up to date. `execute` runs its commands, if they must run, and raises if they fail."""
        stage = self._stages[name]
        ran = []

        def run(*_: Any, **__: Any) -> None:
            try:
                self._repo.stage_cache.restore(stage, pull=pull)
            except RunCacheNotFoundError:
                stage.save_deps()
                work = _commands(stage)
                with self._unlocked():
                    execute(work)
                ran.append(True)
                # DVC hashes the dependencies again, and would take an edited one for the one that was used.
                if edited := [str(dependency) for dependency in stage.deps if dependency.status()]:
                    raise EmolibError(f"{edited[0]} changed while {name} was running. Run it again.") from None

        # A flow takes in new versions before it builds, and goes on without any that are refused.
        done_already = name == provenance.STAGE
        stage._run_stage = (lambda *_, **__: None) if done_already else run
        with _plainly(), self._mutex, self._repo.lock:
            self._forget_damaged_locks()
            if not stage.reproduce():
                return "up to date"
            stage.dump(update_pipeline=False)
        if done_already:
            return "up to date"
        return "built" if ran or not stage.cmd else "restored from the run cache"

    def push(self, names: list[str]) -> None:
        """Those stages' outputs, and only then the run cache, so that none of its entries leads nowhere."""
        with _plainly():
            self._repo.push(names)
            self._repo.stage_cache.push(None)

    def pull(self, names: list[str]) -> None:
        """Those stages' outputs as dvc.lock has them, in place of what is there."""
        with _plainly():
            self._repo.pull(names, force=True)

    def adopt(self, names: list[str]) -> list[str]:
        """Take from the remote what others have built from the same inputs. Returns the stages that still must run."""
        missing = []
        with _plainly():
            self._repo.stage_cache.pull(None)
            for name in names:
                try:
                    self.reproduce(name, _refuse, pull=True)
                except _NotBuilt:
                    missing.append(name)
        return missing

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        """Let other threads and DVC processes go on. The stage's own files stay marked as busy."""
        self._repo.lock.unlock()
        self._mutex.release()
        try:
            yield
        finally:
            self._mutex.acquire()
            self._repo.lock.lock()
            self._repo._reset()

    def _forget_damaged_locks(self) -> None:
        """DVC refuses all work once a kill or a full disk has cut its list of busy files short."""
        busy = Path(self._repo.tmp_dir, "rwlock")
        try:
            read_json(busy)
        except (FileNotFoundError, json.JSONDecodeError):
            busy.unlink(missing_ok=True)


def _commands(stage: PipelineStage) -> list[Command]:
    options = prepare_kwargs(stage, run_env=commands.environment())
    lines = _enforce_cmd_list(stage.cmd)
    return [Command(_make_cmd(get_executable(), line), options["cwd"], options["env"]) for line in lines]
