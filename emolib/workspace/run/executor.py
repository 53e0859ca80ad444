"""One run of the pipeline: which stages it takes in, and running their commands side by side."""

import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from emolib.base.errors import EmolibError, TransientError
from emolib.base.parallel import cores
from emolib.workspace import params
from emolib.workspace.dvc.pipeline import Command, Pipeline, StageStatus
from emolib.workspace.run.resources import ResourcePool, allocation_for
from emolib.workspace.run.selection import select
from emolib.workspace.stage.watchdog import FAILURE_NOTE


class Build:
    """The chosen stages, or all, and those that they rest on. Threads call `run`, each for a stage that is ready."""

    def __init__(self, chosen: Sequence[str] = ()) -> None:
        self.params = params.params()
        self.pipeline = Pipeline()
        self.plan = self.pipeline.plan(select(chosen, self.pipeline.names))
        self._resources = ResourcePool(cores())
        self._running: set[psutil.Popen] = set()
        self._stopped = False
        self._starting = threading.Lock()

    def run(self, name: str, log: Callable[[str], None]) -> StageStatus:
        """Bring a stage up to date, passing on each line that it prints. A failure raises the stage's own message."""

        def execute(commands: list[Command]) -> None:
            allocation = allocation_for(name, self.params, self._resources.cores)
            with self._resources.acquire(allocation):
                for command in commands:
                    self._execute(command, allocation.cores, log)

        self._check_not_stopped()
        return self.pipeline.reproduce(name, execute)

    def stop(self) -> None:
        """Kill what runs, with its children, and start nothing more."""
        with self._starting:
            self._stopped = True
        for process in list(self._running):
            _kill(process)

    def _check_not_stopped(self) -> None:
        if self._stopped:
            raise EmolibError("The run was stopped.")

    def _execute(self, command: Command, threads: int, log: Callable[[str], None]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            note = Path(folder, "failure")
            last_line = ""
            settings = {"OMP_NUM_THREADS": str(threads), "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
            process = self._start(command, settings | {FAILURE_NOTE: str(note)})
            try:
                log(f"started on {threads} of {self._resources.cores} cores")
                for line in filter(None, map(str.rstrip, process.stdout)):
                    log(line)
                    last_line = line
                status = process.wait()
            finally:
                _kill(process)
                process.stdout.close()
                self._running.remove(process)
            if status:
                self._check_not_stopped()
                raise _failure(status, note.read_text("utf-8") if note.exists() else "", last_line)

    def _start(self, command: Command, settings: dict[str, str]) -> psutil.Popen:
        with self._starting:
            self._check_not_stopped()
            process = psutil.Popen(
                command.args,
                shell=isinstance(command.args, str),
                cwd=command.cwd,
                env=command.env | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
            self._running.add(process)
        return process


def _kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                member.kill()


def _failure(status: int, note: str, last_line: str) -> EmolibError:
    if status < 0 or status == 128 + 9:  # how a shell reports SIGKILL
        return EmolibError("It was killed, perhaps for lack of memory. Run again to go on from where it stopped.")
    kind = TransientError if status == TransientError.exit_code else EmolibError
    return kind(note or last_line or f"It ended with exit code {status}.")
