"""A Prefect server to talk to: the one that Prefect is set to use, or else our own, on loopback.

Prefect's temporary server gives up after 20 seconds, prints tracebacks as it ends, and outlives a killed parent.
Ours keeps its history in the same database, so `prefect server start` shows these runs later.
"""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
from filelock import FileLock
from prefect.exceptions import CancelledRun
from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

from emolib.base.errors import EmolibError
from emolib.base.imports import without_collection
from emolib.base.parallel import exit_with
from emolib.base.progress import say

HOST = "127.0.0.1"
UI_PORT = 4200
START_SECONDS = 300


@contextmanager
def connected(lasting: bool = False, meanwhile: Callable[[], object] = lambda: None) -> Iterator[str]:
    """Yield the API's address.

    Args:
        lasting: Whether a server of ours also has the scheduler and the UI.
        meanwhile: What to do while a server of ours starts.
    """
    try:
        with _chosen(lasting, meanwhile) as url:
            yield url
    except CancelledRun:
        raise EmolibError("The run was cancelled.") from None
    except httpx.HTTPError as error:
        problem = str(error).partition("\n")[0] or type(error).__name__
        raise EmolibError(f"Prefect's server failed ({problem}). Run again: what is built is kept.") from None


@contextmanager
def _chosen(lasting: bool, meanwhile: Callable[[], object]) -> Iterator[str]:
    if url := get_current_settings().api.url:
        if problem := _health(url):
            raise EmolibError(
                f"The Prefect server at {url} does not answer ({problem}). Start it, or unset PREFECT_API_URL "
                "(`prefect config unset PREFECT_API_URL`) to do without one."
            )
        yield url
        return
    with started(lasting, meanwhile) as url, temporary_settings({PREFECT_API_URL: url}):
        try:
            yield url
        finally:
            flush_logs()


@contextmanager
def started(lasting: bool, meanwhile: Callable[[], object] = lambda: None) -> Iterator[str]:
    """Start a server that ends with this process, however that ends."""
    home = get_current_settings().home
    home.mkdir(parents=True, exist_ok=True)
    _bypass_proxies()
    say("Starting a Prefect server on this machine.")
    log = home / "emolib-server.log"
    with FileLock(home / "emolib-server.lock") as turn, log.open("w") as output:  # one migrates the database at a time
        port = _free_port(UI_PORT if lasting else 0)
        url = f"http://{HOST}:{port}/api"
        server = subprocess.Popen(
            [sys.executable, "-m", __name__, str(os.getpid()), str(port), "lasting" if lasting else "temporary"],
            env=os.environ | {"PREFECT_HOME": str(home.resolve()), "PREFECT_API_URL": url},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C reaches the flow first, which can then still report how it ended
        )
        try:
            meanwhile()
            _await(server, port, log)
            turn.release()
            yield url
        finally:
            server.terminate()
            try:
                server.wait(10)
            except subprocess.TimeoutExpired:
                server.kill()


def _bypass_proxies() -> None:
    """Reach our own server directly, and all else as before.

    Python reads the proxies of macOS and Windows only while no such variable is set, so they become variables too.
    """
    if proxies := urllib.request.getproxies():
        direct = ",".join(filter(None, [proxies.get("no"), HOST]))
        os.environ.update({f"{scheme}_proxy": url for scheme, url in proxies.items()}, no_proxy=direct)


def _await(server: subprocess.Popen, port: int, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not _listens(port):
        if server.poll() is not None or time.monotonic() > deadline:
            raise EmolibError(f"Prefect's server did not start: {log} says why. `dvc repro` builds without it.")
        time.sleep(0.1)


def _listens(port: int) -> bool:
    """Uvicorn opens its port only once the application has started."""
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _health(url: str) -> str | None:
    """Return what is wrong with the server, if anything."""
    from prefect.client.orchestration import get_client

    with temporary_settings({PREFECT_API_URL: url}):
        error = get_client(sync_client=True).api_healthcheck()
    return type(error).__name__ if error else None


def _free_port(preferred: int) -> int:
    try:
        with socket.create_server((HOST, preferred)) as probe:
            return probe.getsockname()[1]
    except OSError:
        if not preferred:
            raise
        return _free_port(0)


def flush_logs() -> None:
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    APILogWorker.drain_all(timeout=10)
    EventsWorker.drain_all(timeout=10)


def _serve(parent: int, port: int, lasting: bool) -> None:
    exit_with([psutil.Process(parent)])
    with without_collection():
        import uvicorn
        from prefect.server.api.server import create_app

        app = create_app(ephemeral=not lasting)
    uvicorn.run(app, host=HOST, port=port, log_level="warning")


if __name__ == "__main__":
    _serve(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3] == "lasting")
