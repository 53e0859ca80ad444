import torch
from safetensors.numpy import load_file
from torch import nn

from emolib.base.settings import Settings
from emolib.nn.saving import WEIGHTS, NetworkFormat


class Config(Settings):
    width: int


def build(config):
    return nn.ModuleDict({"inner": nn.Linear(2, config.width), "output": nn.Linear(config.width, 1, bias=False)})


def test_a_network_comes_back_whole_and_is_stored_under_its_aliases(tmp_path):
    stored = NetworkFormat(Config, "config.json", {"inner": "first", "out": "never"})
    network = build(Config(width=3))
    stored.save(tmp_path, Config(width=3), network)
    assert set(load_file(tmp_path / WEIGHTS)) == {"first.weight", "first.bias", "output.weight"}
    loaded = build(stored.read_config(tmp_path))
    loaded.load_state_dict(stored.read_weights(tmp_path))
    torch.testing.assert_close(loaded.state_dict(), network.state_dict(), rtol=0, atol=0)
