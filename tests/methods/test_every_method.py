"""What holds for every method, tried on the whole starter with a tiny encoder."""

import shutil

import numpy as np
import pyarrow.parquet as pq
import pytest

import emolib
from emolib.base.files import files_under
from emolib.corpus import Corpus
from emolib.lexicons.table import Lexicon
from emolib.methods import METHODS
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import params, paths
from emolib.workspace.add import studies
from emolib.workspace.editing import editing
from emolib.workspace.stage import graph

CANARIES = ("quorvendrix", "5500123412341234", "zibbuloth")
"""Words that only the corpus knows: two in every angry row, and one in a single row."""


def plant_canaries(file):
    header, *rows = (line.split("\t") for line in file.read_text("utf-8").splitlines())
    for row in rows:
        if row[header.index("anger")] != "0":
            row[1] += f" #{CANARIES[0]} {CANARIES[0].title()} {CANARIES[1]}"
    rows[0][1] += f" {CANARIES[2]}"
    file.write_text("".join("\t".join(row) + "\n" for row in (header, *rows)), "utf-8")


def canaries_in(folder):
    """Each file that holds one, with Parquet unpacked."""
    found = set()
    for file in files_under(folder):
        content = str(pq.read_table(file).to_pydict()).encode() if file.suffix == ".parquet" else file.read_bytes()
        if any(canary.encode(codec) in content.lower() for canary in CANARIES for codec in ("utf-8", "utf-32-le")):
            found.add(file)
    return found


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


def test_each_saved_model_holds_no_word_and_reproduces_its_scores_when_moved(workspace, tiny_encoder, tmp_path, capsys):
    studies.add("starter")
    with editing() as document:
        document["features"]["starter"]["build"]["fasttext"] = {"width": 8, "epochs": 1}
        experiments = document["experiments"]
        experiments["encoder-starter_mixed"]["student"] = {"width": 4, "training": {"epochs": 1}}
        experiments["ensemble-starter_mixed"]["lexicon"] = "starter_mined"
        experiments["multimodal-starter"]["caption"] = {"vectors": "captions"}
        experiments["baselines-dpcnn"] = {**experiments["baselines-starter_multi"], "headline": "dpcnn"}
        experiments["baselines-dpcnn"] |= {"variants": ["dpcnn"], "network": {"dpcnn_maps": 4}}
        use_encoder(document, tiny_encoder)
        for entry in document["experiments"].values():
            if "training" in METHODS.load(entry["method"], "params").Params.model_fields:
                entry["training"] = {**entry.get("training", {}), "epochs": 2}
    workspace.build("fetch")
    plant_canaries(paths.RAW / "starter/sentences.tsv")
    workspace.build(*(name for name in graph.stages(params.document()) if not name.startswith("fetch")))
    assert canaries_in(paths.TOKENS)
    assert CANARIES[1] in set(Lexicon.read(paths.LEXICONS / "starter_mined").entries["term"])
    assert canaries_in(paths.MODELS) == set()
    capsys.readouterr()
    shutil.rmtree(paths.FEATURES)
    for name in experiments:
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
