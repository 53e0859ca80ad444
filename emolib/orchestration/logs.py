"""What reaches Prefect's log and states. The server may be someone else's, so nothing that a row holds does."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from typing import ParamSpec, TypeVar

import httpx
from prefect import get_run_logger
from prefect.exceptions import PrefectException

from emolib.base.errors import EmolibError
from emolib.base.privacy import Redactor, redacting

P = ParamSpec("P")
R = TypeVar("R")


def private(function: Callable[P, R]) -> Callable[P, R]:
    """This goes under every `@flow` and `@task`, since Prefect stores the message of whatever they raise."""
    return redacting(function, passing=(PrefectException, httpx.HTTPError))


def share(line: str, redactor: Redactor | None = None) -> None:
    """Log a redacted line of the current flow or task, which the user's terminal has shown already."""
    if shared := (redactor or Redactor())(line):
        get_run_logger().info("%s", shared)


def log(line: str, prefix: str = "", redactor: Redactor | None = None) -> None:
    """Log a redacted line of the current flow or task. Where Prefect's console is silenced, print all of it too.

    Lines that belong together, such as a process's output, share a `redactor`.
    """
    share(line, redactor)
    if os.environ.get("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL") == "CRITICAL":
        sys.stderr.write(f"{prefix}{line}\n")  # one write, so that threads do not mix their lines


@contextmanager
def stderr_logged() -> Iterator[None]:
    """Put what the library says meanwhile, such as why a file was left as it is, into the run's log."""
    said = StringIO()
    try:
        with redirect_stderr(said):
            yield
    finally:
        redactor = Redactor()
        for line in said.getvalue().split("\n"):
            if line:
                log(line, redactor=redactor)


def _without_traceback(record: logging.LogRecord) -> bool:
    if record.exc_info and isinstance(record.exc_info[1], EmolibError):
        record.exc_info = None
    return True


for _name in ("prefect.flow_runs", "prefect.task_runs", "prefect.engine"):
    logging.getLogger(_name).addFilter(_without_traceback)
