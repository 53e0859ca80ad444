"""Building while Prefect's server is still starting. The flow's tasks then follow the stages that are under way."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from queue import SimpleQueue
from typing import ClassVar

from emolib.workspace.add import originals
from emolib.workspace.dvc.pipeline import StageStatus
from emolib.workspace.run.executor import Build


class HeadStart:
    """One try at each stage of a build, as soon as those before it have succeeded. Trying again is left to the flow."""

    current: ClassVar[HeadStart | None] = None

    def __init__(self, build: Build, taken_in: str, threads: ThreadPoolExecutor) -> None:
        self.build = build
        self.taken_in = taken_in
        """What was said while new versions of added files were taken in."""
        self._unread: dict[str, SimpleQueue[str | None]] = {name: SimpleQueue() for name in build.plan}
        self._tries: dict[str, Future[StageStatus | None]] = {}
        for name in build.plan:
            self._tries[name] = threads.submit(self._try, name)

    def follow(self, name: str, log: Callable[[str], None]) -> StageStatus | None:
        """Pass on each line of a stage's try, from its first, and then return or raise as the try did.

        Returns None if the stage was not tried, or has been followed before.
        """
        if not (lines := self._unread.get(name)):
            return None
        for line in iter(lines.get, None):
            log(line)
        del self._unread[name]
        return self._tries[name].result()

    def _try(self, name: str) -> StageStatus | None:
        lines = self._unread[name]

        def log(line: str) -> None:
            sys.stderr.write(f"{name} | {line}\n")
            lines.put(line)

        try:
            earlier = (self._tries[other] for other in self.build.plan[name])
            if any(other.exception() or other.result() is None for other in earlier):
                return None
            status = self.build.run(name, log)
            if status != "up to date":
                log(status)
            return status
        finally:
            lines.put(None)


@contextmanager
def begun(stages: Sequence[str]) -> Iterator[None]:
    """Do what a run begins with: take in new versions, and start to build. The caller holds the workspace's lock."""
    with redirect_stderr(StringIO()) as said:
        originals.take_in_changed()
    sys.stderr.write(said.getvalue())
    build = Build(stages)
    with ThreadPoolExecutor(max(1, len(build.plan))) as threads:
        try:
            HeadStart.current = HeadStart(build, said.getvalue(), threads)
            yield
        finally:
            HeadStart.current = None
            build.stop()
