import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from emolib.base.errors import EmolibError
from emolib.base.parallel import cores, spread

PARENT = """
import os, time
from emolib.base.parallel import spread

def work(_):
    print(os.getpid(), flush=True)
    time.sleep(600)

list(spread(work, [0, 1], 2))
"""


def test_workers_share_the_cores_keep_the_order_and_follow_the_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("OMP_NUM_THREADS", "6")
    assert cores() == 6
    for folder in (tmp_path, tmp_path.parent):
        monkeypatch.chdir(folder)
        found = list(spread(lambda number: (number, cores(), Path.cwd()), range(5), 2))
        assert found == [(number, 3, folder) for number in range(5)]


def test_large_arrays_reach_workers_as_memory_maps(tmp_path):
    np.save(tmp_path / "stored.npy", np.ones(10))
    arrays = [np.load(tmp_path / "stored.npy", mmap_mode="r"), np.ones(1_000_000)]
    files = list(spread(lambda array: array.filename, arrays, 2))
    assert Path(files[0]).name == "stored.npy"
    assert files[1]


def test_a_workers_error_arrives_as_it_is_and_a_killed_worker_is_explained():
    def refuse(_):
        raise EmolibError("The corpus is empty.")

    with pytest.raises(EmolibError, match=r"^The corpus is empty\.$"):
        list(spread(refuse, [0, 1], 2))
    with pytest.raises(EmolibError, match="worker process was killed"):
        list(spread(lambda _: os.kill(os.getpid(), signal.SIGKILL), [0, 1], 2))


def test_workers_end_when_their_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        parent.communicate(timeout=60)  # the pipe closes only when the last worker has gone
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
