"""What the flows rest on: Prefect's server, logs, artifacts and pools."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

# Before Prefect reads its settings, and for every process that we start.
os.environ.setdefault("DO_NOT_TRACK", "1")
os.environ.setdefault("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")


@contextmanager
def without_collection() -> Iterator[None]:
    """Spare the garbage collector the many objects that importing Prefect makes, all of which stay alive."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
