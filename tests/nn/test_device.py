"""One rule chooses the device, whatever runs on it."""

import onnxruntime
import pytest
import torch

from emolib.base.device import VARIABLE, using
from emolib.base.errors import EmolibError
from emolib.methods.encoder.params import Params
from emolib.pretrained import runtime
from emolib.pretrained.device import resolve
from emolib.pretrained.export import check_exportable
from emolib.workspace import params, paths
from tests.versions import SLOTS


@pytest.fixture
def gpus(monkeypatch):
    """Return a function that pretends so many CUDA devices, beside MPS."""

    def pretend(count):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: count > 0)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: count)
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)

    return pretend


def test_a_name_comes_before_its_stage_and_the_variable_and_mps_must_be_named(gpus, monkeypatch):
    gpus(0)
    assert [resolve().type, resolve("mps").type] == ["cpu", "mps"]
    gpus(2)
    assert resolve().type == "cuda"
    monkeypatch.setenv(VARIABLE, "cuda:1")
    assert resolve().index == 1
    with using("cpu"), using("auto"):
        assert [resolve().type, resolve("mps").type] == ["cpu", "mps"]
    with pytest.raises(EmolibError, match="lacks the device cuda:2"):
        resolve("cuda:2")
    monkeypatch.setenv(VARIABLE, "gpu")
    with pytest.raises(EmolibError, match=f"{VARIABLE} is gpu"):
        resolve()


def test_features_are_built_on_the_device_of_the_experiment_that_reads_them(workspace, tiny_encoder, gpus, capsys):
    build = {"sentences": {"encoder": {"name": str(tiny_encoder)}}}
    workspace.set(
        sources=["starter"],
        corpora={"c": {"reader": "starter", "path": "data/raw/starter"}},
        features={"f": {"corpus": "c", "vectors": "data/raw/none", "knowledge": "data/raw/none", "build": build}},
        experiments={
            "e": {"method": "encoder", "corpus": "c", **SLOTS, "features": "f", "training": {"device": "cpu"}}
        },
    )
    assert params.params().features["f"].device == "auto"
    import transformers.modeling_utils  # noqa: F401 (it looks for CUDA as it loads)

    gpus(1)
    workspace.build("fetch", "ingest", "preprocess", "featurize")
    assert "Encoding sentences on cpu." in capsys.readouterr().err and (paths.FEATURES / "f").is_dir()


def test_the_gpu_preset_takes_the_processor_only_if_told_to(gpus):
    gpus(0)
    entry = {"method": "encoder", "corpus": "c", **SLOTS, "preset": "gpu"}
    with pytest.raises(EmolibError, match="found no CUDA GPU"):
        Params(**entry).device_for("en")
    assert Params(**entry, training={"device": "cpu"}).device_for("en") == "cpu"


def test_onnx_runtime_takes_a_gpu_only_for_a_float_graph_and_if_it_may(tmp_path, monkeypatch):
    (tmp_path / "float").write_bytes(b"MatMul")
    (tmp_path / "int8").write_bytes(b"MatMulIntegerToFloat")
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [runtime.CUDA])
    assert [runtime._gpu_for(tmp_path / name) for name in ("float", "int8")] == [0, None]
    for device, number in {"cpu": None, "cuda:1": 1}.items():
        with using(device):
            assert runtime._gpu_for(tmp_path / "float") == number


def test_an_encoder_that_cannot_be_exported_is_refused():
    class Branching(torch.nn.Embedding):
        def forward(self, ids):
            return super().forward(ids) if ids.sum() > 0 else -super().forward(ids)

    with pytest.raises(EmolibError, match="cannot be saved for ONNX Runtime"):
        check_exportable(Branching(10, 4))
