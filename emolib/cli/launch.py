"""Starting a workspace's own flows from the command line. They are found by name, as stages are."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from emolib.base.errors import EmolibError
from emolib.base.imports import without_collection
from emolib.base.progress import say
from emolib.workspace import lock, paths
from emolib.workspace.template import TEMPLATE

CONSOLE_LEVEL = "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL"


def load(name: str, console: str = "CRITICAL") -> ModuleType:
    """Import flows/<name>.py. By default Prefect's own log stays off the console: our flows print what matters."""
    root = paths.enter()
    if not (root / "flows" / f"{name}.py").is_file():
        raise EmolibError(f"{root} has no flows/{name}.py. Restore it from git, or copy it from a new workspace.")
    os.environ.setdefault(CONSOLE_LEVEL, console)
    if str(root) not in sys.path[:1]:
        sys.path.insert(0, str(root))
    try:
        with without_collection():
            return import_module(f"flows.{name}")
    except ImportError as error:
        if not (error.name or "").startswith("emolib"):
            raise
        raise EmolibError(f"The flows in {root} are from another emolib ({error}). Run `emolib refresh`.") from None


def run_flow(module: str, flow: str, /, **parameters: Any) -> Any:
    """Run a flow on the server that Prefect is set to use, or else on a temporary one."""
    paths.enter()
    os.environ.setdefault(CONSOLE_LEVEL, "CRITICAL")
    with without_collection():
        from emolib.orchestration.server import connected  # only now, since Prefect reads its log level on import

    with connected(meanwhile=lambda: load(module)):
        return getattr(load(module), flow)(**parameters)


def run_pipeline(stages: Sequence[str], *, record: bool, gate: bool, min_drop: float, pool: str | None) -> None:
    """Run the flow `pipeline`. Where it is known what that does, no time is lost to starting a server."""
    parameters = {"stages": list(stages) or None, "record": record, "gate": gate, "min_drop": min_drop, "pool": pool}
    paths.enter()
    if pool or (gate and stages) or os.environ.get("PREFECT_API_URL") or not _as_given(Path("flows/pipeline.py")):
        from emolib.workspace import params

        params.params()  # a mistake there need not wait for a server to start
        run_flow("pipeline", "pipeline", **parameters)
        return
    from emolib.workspace.run.selection import idle_stages

    with lock.held():
        if not (record or gate) and (idle := idle_stages(stages)):
            say(f"Stages: {len(idle)} up to date.")
            return
        from emolib.workspace.run import head_start

        with head_start.begun(stages):
            run_flow("pipeline", "pipeline", **parameters)


def _as_given(file: Path) -> bool:
    return file.is_file() and file.read_bytes() == (TEMPLATE / file).read_bytes()
