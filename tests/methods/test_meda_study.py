"""MEDA and its baselines through the stages, on texts whose labels follow from their words and their context."""

import numpy as np
import pandas as pd
import pytest

import emolib
from emolib.corpus import Corpus, Meta, Task
from emolib.metrics import measure
from emolib.studies import catalog
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import params, paths
from emolib.workspace.add import studies

WORDS = {"joy": "happy", "fear": "afraid", "anger": "furious"}
SLOTS = {"corpus": "c", "features": "c", "targets": "none"}
TRAINING = {"batch_size": 32, "learning_rate": 0.02, "epochs": 6, "patience": 6, "average": 0, "cpu_bfloat16": False}


def prepare(workspace, encoder, vectors, experiment, documents, **mining):
    """With documents, a fourth label says whether the sentence before was a happy one."""
    rng, size = np.random.default_rng(0), 300
    labels = np.eye(3)[rng.integers(3, size=(2, size))].max(0)
    words = [[*np.array(list(WORDS.values()))[row > 0], *rng.choice(["the", "bus", "was"], 2)] for row in labels]
    rows = pd.DataFrame({"id": np.arange(size).astype(str), "text": [" ".join(rng.permutation(w)) for w in words]})
    rows = rows.assign(split=["train"] * 200 + ["dev"] * 50 + ["test"] * 50, fold=0)
    if documents:
        rows["document"] = (np.arange(size) // 10).astype(str)
        labels = np.column_stack([labels, labels[np.arange(size) - (np.arange(size) % 10 > 0), 0]])
    corpus = Corpus(rows, labels, Meta(tasks=(Task(kind="multi", targets=(*WORDS, "after")[: labels.shape[1]]),)))
    (paths.CORPORA / "c").mkdir(parents=True)
    corpus.write(paths.CORPORA / "c")
    build = {"words": {}, "sentences": {"encoder": {"name": str(encoder)}}}
    workspace.set(
        corpora={"c": {"reader": "starter", "path": "data/raw/none"}},
        mined_lexicons={"c": {"corpus": "c", **mining}},
        features={"c": {"corpus": "c", "vectors": str(vectors), "knowledge": "data/raw/none", "build": build}},
        experiments={"e": SLOTS | {"training": TRAINING} | experiment},
    )
    workspace.build("preprocess", "mine", "featurize", "train")
    test = rows[rows["split"] == "test"]
    found = emolib.load(paths.MODELS / "e").predict(test["text"], test.get("document")).filter(regex="^score_")
    scored = Predictions.read(paths.PREDICTIONS / "e")
    np.testing.assert_allclose(
        found, scored.variant(params.params().experiments["e"].headline).scores.values, atol=1e-4
    )
    return {name: measure(corpus.tasks, labels[test.index], scored.variant(name).scores) for name in scored.variants}


def meda(**changes):
    network = {"slots": 3, "word_width": 8, "attention_width": 4, "width": 12, "input_dropout": 0, "dropout": 0}
    return {"method": "meda", "lexicon": "c", "network": network} | changes


def test_meda_learns_words_and_context_and_runs_the_paper_s_experiments(workspace, tiny_encoder, tiny_vectors):
    experiment = meda(without_emotion_words=True, other_losses=["cross_entropy", "ml"], w_sweep=[0, 0.4, 1])
    found = prepare(workspace, tiny_encoder, tiny_vectors, experiment, documents=True)
    assert found["s_mc_esfe"]["micro_f1"] < 0.92
    assert min(found[name]["micro_f1"] for name in ("c_mc_esfe", "meda", "meda_fs", "meda_cross_entropy")) > 0.94
    assert {"meda_ml", "meda_no_emotion", "meda_fs_no_emotion"} <= found.keys()
    assert found["w=0.0"]["micro_recall"] < found["w=1.0"]["micro_recall"]
    assert found["w=0.4"]["average_precision"] == found["meda"]["average_precision"]
    assert found["meda_at_half"] == found["w=0.4"]
    assert found["meda_ml_at_half"]["average_precision"] == found["meda_ml"]["average_precision"]
    record = RunRecord.read(paths.RUNS / "e.json")
    assert record.rivals["meda_fs"] in ("c_mc_esfe", "meda") and record.rivals["meda_ml_at_half"] == "meda_at_half"
    true, predicted, _ = record.exhibits
    assert true.rows[0][2] < 0 and predicted.rows[0][2] < 0 and true.rows[0][1] == 1


def test_the_paper_s_own_settings_learn_the_context(workspace, tiny_encoder, tiny_vectors):
    paper = catalog.entries()["experiments"]["meda-rencecps_paper"]
    experiment = meda(headline="c_mc_esfe", fine_tune=paper["fine_tune"])
    experiment["network"] |= paper["network"]
    experiment["context_training"] = paper["context_training"] | {"batch_size": 8}  # for as many steps in fewer rows
    found = prepare(workspace, tiny_encoder, tiny_vectors, experiment, documents=True)
    scores = {variant: values["micro_f1"] for variant, values in found.items()}
    assert min(scores["c_mc_esfe"], scores["meda"]) > scores["s_mc_esfe"], scores


def test_meda_needs_neither_documents_nor_any_emotion_word(workspace, tiny_encoder, tiny_vectors):
    experiment = meda(headline="c_mc_esfe", fine_tune=True, pretraining={"positive": []})
    found = prepare(workspace, tiny_encoder, tiny_vectors, experiment, documents=False, min_rows=1000)
    assert found["meda_fs"]["micro_f1"] > 0.8


@pytest.mark.parametrize(
    ("headline", "others"), [("bp_mll", ["br", "cc", "lp", "sgm"]), ("dpcnn", []), ("han", []), ("datn", ["sgm_ifc"])]
)
def test_each_baseline_learns(workspace, tiny_encoder, tiny_vectors, headline, others):
    network = {"learned_width": 4, "dropout": 0, "dpcnn_maps": 8, "han_width": 8, "sgm_width": 16, "bp_mll_width": 16}
    network |= {"datn_width": 8, "sgm_ifc_maps": 4}
    experiment = {"method": "baselines", "lexicon": "none", "network": network, "headline": headline}
    found = prepare(workspace, tiny_encoder, tiny_vectors, experiment | {"variants": [headline, *others]}, not others)
    scores = {variant: found[variant]["micro_f1"] for variant in (headline, *others)}
    assert min(scores.values()) > (0.94 if headline == "han" else 0.8), scores


def test_a_user_without_ren_cecps_gets_nlpcc_with_a_lexicon_from_its_labels(workspace):
    added = studies.add("meda")
    assert sorted(added.experiments) == ["baselines-nlpcc2018", "linear-nlpcc2018", "meda-nlpcc2018_mined"]
    assert [entry.corpus for entry in params.params().mined_lexicons.values()] == ["nlpcc2018"]
