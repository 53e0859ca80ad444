"""Running DVC's command line from the same Python environment as emolib, activated or not."""

import os
import subprocess
import sys
from pathlib import Path

from emolib.base.errors import EmolibError


def command(*args: str) -> list[str]:
    return [sys.executable, "-m", "dvc", "--wait-for-lock", *args]


def environment() -> dict[str, str]:
    """Stages find `python` on PATH, so ours goes first."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return {**os.environ, "PATH": path, "DVC_NO_ANALYTICS": "1"}


def run(*args: str, cwd: Path | None = None) -> str:
    done = subprocess.run(command(*args), cwd=cwd, env=environment(), capture_output=True, text=True)
    if done.returncode:
        raise EmolibError(f"`dvc {' '.join(args)}` failed: {done.stderr.strip()}")
    return done.stdout
