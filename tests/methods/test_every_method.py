"""What holds for every method, tried on the whole starter with a tiny encoder."""

import shutil

import numpy as np
import pytest

import emolib
from emolib.corpus import Corpus
from emolib.methods import METHODS
from emolib.studies import catalog
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import paths, studies
from emolib.workspace.editing import editing


def use_encoder(node, folder):
    if isinstance(node, dict):
        if "revision" in node:
            node.update(name=str(folder), revision=None)
        for value in node.values():
            use_encoder(value, folder)


def check_saved_model(name, moved):
    record = RunRecord.read(paths.RECORDS / f"{name}.json")
    shutil.move(paths.MODELS / name, moved)
    assert {file.suffix for file in moved.rglob("*.*")} <= {".json", ".parquet", ".safetensors", ".onnx", ".data"}
    model = emolib.load(moved)

    corpus = Corpus.read(paths.CORPORA / record.corpus)
    scored = Predictions.read(paths.PREDICTIONS / name).variant(record.headline).runs()[0]
    rows = corpus.rows.iloc[scored.rows_in(corpus.rows["id"])]
    found = model.predict(rows["text"], rows["document"])
    np.testing.assert_allclose(found.filter(regex="^score_"), scored.scores.values, atol=1e-4, err_msg=name)

    odd = ["A zeppelin of blorps, #unheardOf", "", "😭😭", "好开心", "so " * 3000]
    together = model.predict(odd).filter(regex="^score_")
    assert together.isna().any(axis=1).tolist() == [False, True, False, False, False], name
    np.testing.assert_allclose(model.predict(odd[:1]).filter(regex="^score_"), together[:1], atol=1e-4, err_msg=name)


def test_each_saved_model_works_when_moved_and_reproduces_what_was_scored(workspace, tiny_encoder, tmp_path, capsys):
    studies.add("starter")
    with editing() as document:
        use_encoder(document, tiny_encoder)
        for entry in document["experiments"].values():
            if "training" in METHODS.load(entry["method"], "params").Params.model_fields:
                entry["training"] = {**entry.get("training", {}), "epochs": 2}
    workspace.build()
    capsys.readouterr()
    shutil.rmtree(paths.FEATURES)
    for name in catalog.experiments("starter"):
        check_saved_model(name, tmp_path / name)
        assert "model-written and model-labelled" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("kind", "metric", "least"),
    [
        ("single", "accuracy", 0.45),
        ("multi", "micro_f1", 0.45),
        ("distribution", "cosine", 0.6),
        ("regression", "pearson", 0.35),
    ],
)
def test_linear_learns_each_kind_of_target(workspace, tmp_path, kind, metric, least):
    workspace.set(
        sources=["starter"],
        corpora={"c": {"reader": "starter", "path": "data/raw/starter", "options": {"kind": kind}}},
        experiments={
            "linear-c": {"method": "linear", "corpus": "c", "lexicon": "none", "features": "none", "targets": "none"}
        },
    )
    workspace.build()
    assert workspace.metrics("linear-c")["linear"][metric] > least
    check_saved_model("linear-c", tmp_path / "moved")
