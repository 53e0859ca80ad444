"""Lines for both Prefect's log and the console, and no tracebacks for expected failures."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO

from prefect import get_run_logger

from emolib.base.errors import EmolibError


def tell(line: str, prefix: str = "") -> None:
    """Log a line of the current flow or task. Where Prefect's console is silenced, print it too, after `prefix`."""
    get_run_logger().info("%s", line)
    if os.environ.get("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL") == "CRITICAL":
        sys.stderr.write(f"{prefix}{line}\n")  # one write, so that threads do not mix their lines


@contextmanager
def relayed() -> Iterator[None]:
    """Put what the library says meanwhile, such as why a file was left as it is, into the run's log."""
    said = StringIO()
    try:
        with redirect_stderr(said):
            yield
    finally:
        for line in said.getvalue().splitlines():
            tell(line)


def _without_traceback(record: logging.LogRecord) -> bool:
    if record.exc_info and isinstance(record.exc_info[1], EmolibError):
        record.exc_info = None
    return True


for _name in ("prefect.flow_runs", "prefect.task_runs", "prefect.engine"):
    logging.getLogger(_name).addFilter(_without_traceback)
