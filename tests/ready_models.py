"""Tiny ready models with random weights, in place of the packaged ones."""

import shutil

import numpy as np
import pytest

from emolib.corpus import Task
from emolib.pretrained.hub import HubModel
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.ready import catalog, classifier
from emolib.ready.classifier import Readout, Variant

EKMAN = Task(kind="multi", targets=("anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral"))
FINER = Task(kind="multi", targets=("love", "grief"))
VARIANTS = (
    Variant("ekman", EKMAN, Readout(columns=range(7))),
    Variant("finer", FINER, Readout(columns=(8, 7), scale=(2.0,), bias=(0.5, -0.5))),
)


def package(folder, tokenizer, languages, encoder_for):
    classifier.write(folder, folder.name, tokenizer, VARIANTS, f"Tiny {folder.name}", languages, encoder_for)


def tiny_network(tiny_encoder):
    """Return a backbone that takes the mean of its states, and a head with nine logits."""
    import torch

    class Backbone(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.model = HubModel(name=str(tiny_encoder)).load("AutoModel", attn_implementation="eager")

        def forward(self, ids):
            return self.model(ids).last_hidden_state.mean(1)

    torch.manual_seed(0)
    head = torch.nn.Linear(16, 9)
    return Backbone().eval(), head


@pytest.fixture(scope="session")
def tiny_ready(tiny_encoder, tmp_path_factory):
    """A folder that holds emotions-en and emotions-multi, which knows Spanish but serves only German as an encoder."""
    from emolib.pretrained.export import save_compact

    root = tmp_path_factory.mktemp("ready")
    tokenizer = SubwordTokenizer.from_pretrained(HubModel(name=str(tiny_encoder)), 64, True)
    sample = np.random.default_rng(0).integers(5, 200, (8, 16))
    save_compact(*tiny_network(tiny_encoder), sample, root / catalog.ENGLISH)
    shutil.copytree(root / catalog.ENGLISH, root / catalog.MULTILINGUAL)
    package(root / catalog.ENGLISH, tokenizer, ["en"], ["en"])
    package(root / catalog.MULTILINGUAL, tokenizer, ["en", "de", "es"], ["en", "de"])
    return root


@pytest.fixture
def ready_models(tiny_ready, tmp_path, monkeypatch):
    """Make a copy of those the installation's ready models."""
    root = shutil.copytree(tiny_ready, tmp_path / "ready")
    monkeypatch.setattr(catalog, "FOLDER", root)
    return root
