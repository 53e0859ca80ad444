"""Every method trains from its recipe on values in memory, with no workspace."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import emolib
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.enhancement.enhance import enhance
from emolib.enhancement.params import TargetParams
from emolib.evaluation.details import Evaluation
from emolib.featurize.featurize import featurize
from emolib.featurize.params import FeatureParams
from emolib.lexicons.mining import mine
from emolib.lexicons.params import MinedParams
from emolib.methods import METHODS
from emolib.methods.linear.train import teach
from emolib.pretrained.hub import HubModel
from emolib.sources.card import BUNDLED
from emolib.studies import recipes
from emolib.training.job import Inputs
from emolib.training.predictions import Predictions
from emolib.training.runner import Runner
from emolib.workspace import paths
from tests.versions import diary

KINDS = {"backbone": "multi", "meda": "multi", "baselines": "multi", "recovery": "distribution"}
QUICK = {"baselines": {"variants": ["br", "bp_mll"]}, "multimodal": {"variants": ["multimodal"]}}


def corpus_entry(method):
    options = {"kind": KINDS.get(method, "single")}
    return {"reader": "starter", "path": str(BUNDLED / "starter"), "options": options, "tokenizer": {"numbers": False}}


@pytest.fixture
def train(tiny_encoder, monkeypatch):
    """Return a function that trains a method by its recipe, and gives the corpus, the entries and the predictions."""
    monkeypatch.setattr(recipes, "usual_encoder", lambda *_: HubModel(name=str(tiny_encoder)))

    def run(method, model=None):
        spec = CorpusParams(**corpus_entry(method))
        corpus, audit = ingest(spec)
        entries = recipes.entries(method, "c", corpus)
        made = {section: listed[f"{method}-c"] for section, listed in entries.items()}
        params_class = METHODS.load(method, "params").Params
        made["experiments"] |= QUICK.get(method, {})
        for key in {"training", "mlp_training"} & set(params_class.model_fields):
            made["experiments"][key] = {"epochs": 1}
        if "encoder" in params_class.model_fields:
            made["experiments"]["encoder"] = {"name": str(tiny_encoder)}
        if method == "encoder":
            made["experiments"]["int8_cost"] = None

        inputs = Inputs.of(corpus, spec.tokenizer)
        if "features" in made:
            inputs = replace(inputs, features=featurize(corpus, inputs.tokens, FeatureParams(**made["features"])))
        if "mined_lexicons" in made:
            inputs = replace(inputs, lexicons=mine(corpus, inputs.tokens, MinedParams(**made["mined_lexicons"])))
        if "targets" in made:
            targets = enhance(corpus, inputs.tokens, None, TargetParams(**made["targets"]), teach)
            inputs = replace(inputs, targets=targets)
        params = params_class(**made["experiments"])
        predictions, record = Runner(f"{method}-c", params, METHODS.load(method, "train").train, inputs).run(model)
        assert record.metric in Evaluation.of(corpus, audit, predictions, record).metrics[params.headline]
        return corpus, entries, predictions.variant(params.headline)

    return run


@pytest.mark.parametrize("method", METHODS.names())
def test_a_method_trains_and_predicts_in_an_empty_folder(train, method, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    corpus, _, predictions = train(method, tmp_path / "model")
    rows = corpus.rows.iloc[predictions.rows_in(corpus.rows["id"])]
    assert rows.equals(corpus.rows[corpus.rows["split"] == "test"])
    if method != "recovery":  # it holds no model
        scores = emolib.load(tmp_path / "model").predict(rows["text"], rows["document"]).filter(regex="^score_")
        np.testing.assert_allclose(scores, predictions.scores.values, atol=1e-4)
    assert not list((tmp_path / "empty").iterdir())


@pytest.mark.parametrize("method", ["edl", "meda"])
def test_the_stages_give_the_same_numbers(train, method, workspace):
    _, entries, predictions = train(method)
    workspace.set(corpora={"c": corpus_entry(method)}, **entries)
    workspace.build("ingest", "preprocess", "mine", "featurize", "enhance", "train")
    staged = Predictions.read(paths.PREDICTIONS / f"{method}-c").variant(*predictions.variants)
    assert staged.table.equals(predictions.table)


def test_linear_and_the_runner_load_no_other_inputs_code():
    program = "import sys, emolib.methods.linear.train, emolib.training.runner; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    packages = {name.split(".")[1] for name in loaded if name.startswith("emolib.")}
    assert packages == {"base", "corpus", "metrics", "text", "features", "training", "methods"}


@pytest.mark.parametrize("method", ["edl", "meda", "baselines", "ensemble", "multimodal"])
def test_a_network_is_cross_validated_and_then_fitted_on_all_rows(method, tiny_encoder, monkeypatch):
    monkeypatch.setattr(recipes, "usual_encoder", lambda *_: HubModel(name=str(tiny_encoder)))
    module = METHODS.load(method, "train")
    trained = []
    monkeypatch.setattr(module, "train", lambda job, train=module.train: trained.append(job.fold.train) or train(job))
    frame = pd.DataFrame(diary(46)[:40], columns=["label", "text"])
    loops = {"training", "mlp_training"} & set(METHODS.load(method, "params").Params.model_fields)
    params = QUICK.get(method, {}) | {key: {"epochs": 1} for key in loops}
    if method == "baselines":
        params["headline"] = "bp_mll"
    model = emolib.train(frame, "text", "label", method, kind=KINDS.get(method, "single"), max_folds=1, **params)
    assert len(trained[0]) < len(trained[1]) == 40 and model.predict(["So happy"]).notna().all(axis=None)
