"""`hf:` models, against `transformers.pipeline`, from a hub on loopback and from folders."""

import shutil

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from huggingface_hub import constants

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.prediction.hub_classifier import _task
from tests.features.test_hub import COMMIT, NAME, server  # noqa: F401

TEXTS = ["I love the rain.", "@anna see https://example.com/a &amp; this [SEP] that 😭", "the rain " * 400]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / "assets"


@pytest.fixture
def checkpoint(tiny_encoder, tmp_path):
    def make(**config):
        folder = tmp_path / "classifier"
        config = transformers.AutoConfig.from_pretrained(
            tiny_encoder, id2label=dict(enumerate(["glad", "sad", "so so"])), initializer_range=0.4, **config
        )
        torch.manual_seed(0)
        transformers.BertForSequenceClassification(config).save_pretrained(folder)
        transformers.AutoTokenizer.from_pretrained(tiny_encoder, model_max_length=512).save_pretrained(folder)
        return folder

    return make


def check_matches_pipeline(model, folder, tolerance):
    answers = transformers.pipeline("text-classification", str(folder), device="cpu")(
        TEXTS, top_k=None, truncation=True
    )
    found = model.predict(TEXTS)
    for row, answer in enumerate(answers):
        for label in answer:
            assert found.loc[row, f"score_{label['label']}"] == pytest.approx(label["score"], abs=tolerance)


def test_a_hub_classifier_is_converted_once_and_scores_as_pipeline_does(server, checkpoint):  # noqa: F811
    server.folder = checkpoint()
    model = emolib.load(f"hf:{NAME}")
    check_matches_pipeline(model, server.folder, 1e-4)
    assert COMMIT in model.scorer.config.description
    assert np.isnan(model.predict([" "])["score_glad"][0])
    rated = pd.DataFrame({"text": TEXTS, "glad": model.predict(TEXTS)["score_glad"]})
    assert model.evaluate(rated, "text", "glad", kind="regression").metrics["pearson"].value == pytest.approx(1)

    server.asked.clear()
    shutil.rmtree(constants.HF_HUB_CACHE)
    check_matches_pipeline(emolib.load(f"hf:{NAME}", "int8"), server.folder, 0.1)
    assert server.asked == []


def test_several_labels_get_a_sigmoid_each(checkpoint):
    folder = checkpoint(problem_type="multi_label_classification")
    check_matches_pipeline(emolib.load(f"hf:{folder}"), folder, 1e-4)


def test_one_output_gets_a_sigmoid_unless_it_is_a_regression():
    assert _task(transformers.BertConfig(num_labels=1)).kind == "multi"
    assert _task(transformers.BertConfig(num_labels=1, problem_type="regression")).kind == "regression"


def test_an_encoder_without_a_trained_head_is_refused(tiny_encoder, cache):
    with pytest.raises(EmolibError, match="not a trained text classifier"):
        emolib.load(f"hf:{tiny_encoder}")
    assert not list(cache.rglob("*.json"))


def test_a_repositorys_code_is_never_run(checkpoint, tmp_path):
    folder = checkpoint()
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    own = {"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"}
    write_json(folder / "config.json", read_json(folder / "config.json") | {"model_type": "own", "auto_map": own})
    with pytest.raises(EmolibError, match="needs code from its own repository"):
        emolib.load(f"hf:{folder}")
    assert not (tmp_path / "ran").exists()


def test_a_pickle_with_more_than_weights_is_refused(checkpoint, tmp_path):
    class MakesFile:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    folder = checkpoint()
    (folder / "model.safetensors").unlink()
    torch.save({"classifier.weight": MakesFile()}, folder / "pytorch_model.bin")
    with pytest.raises(EmolibError, match="not safe to load"):
        emolib.load(f"hf:{folder}")
    assert not (tmp_path / "ran").exists()


def test_a_hub_name_without_the_prefix_gets_a_hint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(EmolibError, match=f"write hf:{NAME}"):
        emolib.load(NAME)
