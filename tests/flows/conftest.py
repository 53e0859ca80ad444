"""One Prefect server for these tests, and ways to watch and disturb a run."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

# Before Prefect reads its settings: the tests never touch a user's own server or history.
for _name in [name for name in os.environ if name.startswith("PREFECT_")]:
    del os.environ[_name]
os.environ["PREFECT_HOME"] = tempfile.mkdtemp()
atexit.register(shutil.rmtree, os.environ["PREFECT_HOME"], ignore_errors=True)

import psutil  # noqa: E402
import pytest  # noqa: E402

from emolib.workspace.dvc import commands  # noqa: E402


def until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.3)
    return value


@pytest.fixture(scope="package")
def server():
    from emolib.orchestration.server import started

    with started(lasting=True) as url:
        yield url


@pytest.fixture
def prefect_api(server, monkeypatch):
    """A client. Flows in this process and in its children use the same server."""
    from prefect import get_client
    from prefect.settings import PREFECT_API_URL, temporary_settings

    from emolib.orchestration.server import flush_logs

    monkeypatch.setenv("PREFECT_API_URL", server)
    with temporary_settings({PREFECT_API_URL: server}), get_client(sync_client=True) as client:
        yield client
        flush_logs()


class Background:
    """Commands that run beside a test."""

    def __init__(self, folder):
        self.folder, self.logs = folder, {}

    def start(self, module, *args):
        log = self.folder / f"{len(self.logs)}.log"
        with log.open("w") as file:
            command = [sys.executable, "-m", module, *args]
            process = subprocess.Popen(command, env=commands.environment(), stdout=file, stderr=subprocess.STDOUT)
        self.logs[process] = log
        return process

    def output(self, process):
        return self.logs[process].read_text("utf-8")


@pytest.fixture
def background(tmp_path):
    yield (started := Background(tmp_path))
    for process in started.logs:
        print(started.output(process))
        if process.poll() is None:
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.kill()
            process.wait()


class Sabotage:
    def __init__(self, folder):
        self.folder = folder

    def order(self, action, verb, target="/"):
        """Once, `kill`, `hold` or `fill the disk of` a stage of that verb, at the rename or `import X` in `target`."""
        (self.folder / f"{verb}.order").write_text(json.dumps([action, target]))

    def held(self, verb):
        """Wait for the stage to get there."""
        until(lambda: not (self.folder / f"{verb}.order").exists())

    def release(self, verb):
        (self.folder / f"{verb}.held").unlink()


@pytest.fixture
def sabotage(tmp_path, monkeypatch):
    monkeypatch.setenv("SABOTAGE", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "saboteur"), prepend=os.pathsep)
    return Sabotage(tmp_path)
