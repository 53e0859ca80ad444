"""Starting a workspace's own flows from the command line. They are found by name, as stages are."""

import os
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from emolib.base.errors import EmolibError
from emolib.workspace import paths


def load(name: str, console: str = "CRITICAL") -> ModuleType:
    """Import flows/<name>.py. By default Prefect's own log stays off the console: our flows print what matters."""
    root = paths.enter()
    if not (root / "flows" / f"{name}.py").is_file():
        raise EmolibError(f"{root} has no flows/{name}.py. Restore it from git, or copy it from a new workspace.")
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", console)
    sys.path.insert(0, str(root))
    try:
        return import_module(f"flows.{name}")
    except ImportError as error:
        if not (error.name or "").startswith("emolib"):
            raise
        raise EmolibError(f"The flows in {root} are from another emolib ({error}). Run `emolib refresh`.") from None


def run_flow(module: str, flow: str, /, **parameters: Any) -> Any:
    """Run a flow on the server that Prefect is set to use, or else on a temporary one."""
    found = getattr(load(module), flow)

    from emolib.orchestration.server import connected  # only now, since Prefect reads its log level when it is imported

    with connected():
        return found(**parameters)
