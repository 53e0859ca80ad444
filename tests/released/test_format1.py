"""A workspace and its saved models, as release 0.1.0 stored them. make_format1.py says how they were made."""

import json
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import emolib
from emolib.corpora.audit import Audit
from emolib.corpus import Corpus
from emolib.evaluation.details import Evaluation
from emolib.evaluation.scored_rows import ScoredRows
from emolib.reporting import page
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import params, paths
from tests.conftest import Workspace

ARCHIVE = Path(__file__).with_name("format1.tar.xz")


@pytest.fixture
def released(tmp_path, monkeypatch):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path / "workspace")
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "dvc-site-cache"))
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def scores(released):
    return json.loads((released.root.parent / "scores.json").read_text("utf-8"))


def assert_same(found, stored, name):
    expected = pd.DataFrame(stored["data"], columns=stored["columns"])
    assert list(found.columns) == list(expected.columns), name
    # 8-bit integers round differently on another kind of processor.
    tolerance = 0.02 if name.endswith(("encoder-multi", "student", "meda-multi", "bp_mll", "han")) else 1e-3
    np.testing.assert_allclose(found.iloc[:, 1:], expected.iloc[:, 1:].astype(float), atol=tolerance, err_msg=name)
    if name.endswith("-reviews"):
        assert found["prediction"].fillna("").tolist() == expected["prediction"].fillna("").tolist(), name


def test_each_methods_saved_model_scores_as_it_did(scores):
    methods = set()
    for folder, stored in scores["models"].items():
        model = emolib.load(folder)
        assert_same(model.predict(scores["texts"], images=scores["images"]), stored, folder)
        methods.add(model.card.method)
    assert methods == {"linear", "encoder", "edl", "meda", "baselines", "ensemble", "multimodal"}


def test_its_corpora_and_results_open(released):
    listed = params.params()
    for name, experiment in listed.experiments.items():
        corpus = Corpus.read(paths.CORPORA / experiment.corpus)
        assert Audit.read(paths.CORPORA / experiment.corpus).rows == len(corpus)
        assert (Predictions.read(paths.PREDICTIONS / name).rows_in(corpus.rows["id"]) >= 0).all()
        assert RunRecord.read(paths.RECORDS / f"{name}.json").method == experiment.method
        assert Evaluation.read(paths.EVALUATIONS / name).metrics == released.metrics(name)
    evaluations = [Evaluation.read(paths.EVALUATIONS / name) for name in listed.experiments]
    report = page.render(evaluations, lambda name: ScoredRows.read(paths.EVALUATIONS / name))
    assert all(f'id="experiment-{name}"' in report for name in listed.experiments)
    assert "but no paired test could be made" in report and "is taken for" in report


def test_it_builds_again_after_a_refresh_and_keeps_its_history(released, scores):
    name = "linear-reviews"
    before = Corpus.read(paths.CORPORA / "reviews")
    released.emolib("refresh")
    assert not list(released.root.rglob("*.merge"))
    released.dvc("repro", f"evaluate@{name}")
    after = Corpus.read(paths.CORPORA / "reviews")
    assert after.rows["id"].tolist() == before.rows["id"].tolist()
    np.testing.assert_array_equal(after.targets, before.targets)  # the stored correction still applies

    assert name in json.loads(released.emolib("diff", "accepted", "--json").stdout)["experiments"]
    pd.DataFrame({"review": scores["texts"][:-1]}).to_csv("new.csv", index=False)
    released.emolib("predict", name, "new.csv", "--rev", "accepted", "-o", "scored.csv")
    stored = scores["models"][f"data/models/{name}"]
    assert_same(pd.read_csv("scored.csv").iloc[:, 1:], stored | {"data": stored["data"][:-1]}, name)


def test_every_method_trains_again_from_its_stored_params(released):
    released.emolib("refresh")
    stored = {name: released.metrics(name) for name in params.params().experiments}
    for folder in (paths.MODELS, paths.METRICS):
        folder.rename(released.root.parent / folder.name)
    released.build()
    for name, variants in stored.items():
        assert released.metrics(name).keys() >= variants.keys()
        assert emolib.load(paths.MODELS / name).predict(["So happy"]).notna().all(axis=None)
