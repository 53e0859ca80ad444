import os
import stat

import numpy as np
import pytest
from safetensors.numpy import save_file

from emolib.base.files import atomic, atomic_folder, write_text
from tests import versions


@pytest.fixture(params=[0o022, 0o002, 0o077], ids=oct)
def umask(request):
    before = os.umask(request.param)
    yield request.param
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode) & 0o777


def against_umask(folder, umask):
    return [path for path in folder.rglob("*") if mode(path) != (0o777 if path.is_dir() else 0o666) & ~umask]


def test_what_a_library_writes_privately_follows_the_umask(tmp_path, umask):
    with atomic(tmp_path / "alone.safetensors") as partial:
        save_file({"weight": np.ones(2)}, partial)
    with atomic_folder(tmp_path / "model") as folder:
        (folder / "inner").mkdir(mode=0o700)
        save_file({"weight": np.ones(2)}, folder / "inner/weights.safetensors")
    assert len(list(tmp_path.rglob("*"))) == 4
    assert against_umask(tmp_path, umask) == []


def test_everything_that_the_stages_write_follows_the_umask(workspace, umask):
    versions.write(versions.diary(80))
    workspace.set(
        corpora={"diary": {"reader": "isear", "path": "inputs/diary"}},
        experiments={"linear-diary": {"method": "linear", "corpus": "diary", **versions.SLOTS, "c": [2.0]}},
    )
    workspace.build("ingest", "preprocess", "train")
    assert list(workspace.root.glob("data/models/*/*.safetensors"))
    for name in ("corpora", "tokens", "models", "predictions", "runs"):
        assert against_umask(workspace.root / "data" / name, umask) == []


def test_a_file_that_is_replaced_keeps_its_mode(tmp_path):
    write_text(path := tmp_path / "params.yaml", "old")
    path.chmod(0o640)
    write_text(path, "new")
    assert (path.read_text(), mode(path)) == ("new", 0o640)
