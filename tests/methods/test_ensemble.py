import shutil

import numpy as np
import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.corpus import Corpus
from emolib.methods.ensemble.params import ARCHITECTURES
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import paths

STAGES = ("fetch", "ingest", "preprocess", "parse", "merge", "mine", "featurize", "train", "evaluate")
QUICK = {"epochs": 2, "learning_rate": 0.01, "batch_size": 128}
TINY = {
    "network": {"filters": 4, "units": 8, "shared": [16], "own": [8]},
    "mlp": {"shared": [32, 16], "own": [16], "projection": 16},
    "training": QUICK,
    "mlp_training": QUICK,
}
STARTER = {"reader": "starter", "path": "data/raw/starter"}


@pytest.fixture
def build(workspace, tiny_vectors):
    def run(corpus, **settings):
        slots = {"method": "ensemble", "corpus": "c", "lexicon": "l", "features": "f", "targets": "none"}
        workspace.set(
            sources=["starter"],
            corpora={"c": corpus},
            wordlists={"w": {"reader": "emolex", "path": "data/raw/starter/everyday.tsv"}},
            lexicons={"l": {"wordlists": ["w"], "combine": "side_by_side"}},
            features={
                "f": {"corpus": "c", "vectors": str(tiny_vectors), "knowledge": "data/raw/none", "build": {"words": {}}}
            },
            experiments={"e": slots | TINY | settings},
        )
        workspace.build(*STAGES)
        return workspace.metrics("e")

    return run


def check_saved_model(variant, tmp_path):
    """Moved, it gives the scores that were evaluated, whatever a text's neighbours are."""
    model = emolib.load(shutil.move(paths.MODELS / "e", tmp_path / "moved"))
    scored = Predictions.read(paths.PREDICTIONS / "e").variant(variant).runs()[0]
    rows = Corpus.read(paths.CORPORA / "c").rows
    texts = rows["text"].iloc[scored.rows_in(rows["id"])].tolist()
    found = model.predict([*texts, "zeppelin qwzx " * 400, "\u200d"]).filter(like="score_").to_numpy()
    np.testing.assert_allclose(found[:-2], scored.scores.values, atol=1e-5)
    np.testing.assert_allclose(model.predict(["\u200d"]).filter(like="score_"), found[-1:], atol=1e-5)
    assert np.isfinite(found).all()
    return found


def test_a_class_and_two_scores_are_learnt_together_and_apart(build, tmp_path):
    metrics = build(STARTER | {"options": {"kind": "mixed"}}, seeds=[0, 1], mlp_training=QUICK | {"epochs": 10})
    assert set(metrics) == {name + suffix for name in ARCHITECTURES for suffix in ("", "_single")}
    # The word vectors are random, so what the ensemble knows comes from its features.
    assert metrics["ensemble"]["pearson_valence"] > max(0.4, metrics["ensemble_deep"]["pearson_valence"] + 0.1)
    assert metrics["ensemble"]["accuracy"] > metrics["ensemble_deep"]["accuracy"] + 0.1
    assert 0 < metrics["ensemble"]["pearson_valence_p"] < 1
    found = check_saved_model("ensemble", tmp_path)
    np.testing.assert_allclose(found[:, :6].sum(1), 1, atol=1e-5)
    assert found[:, 6:].min() > 1 and 3 < found[:, 6:].max() < 5


@pytest.mark.parametrize("headline", ["gru", "ensemble_deep_single"])
def test_any_variant_can_be_the_saved_one(build, tmp_path, headline):
    build(STARTER | {"options": {"kind": "regression"}}, headline=headline, single_task="single" in headline)
    check_saved_model(headline, tmp_path)


@pytest.mark.parametrize("kind", ["multi", "distribution"])
def test_one_task_has_no_single_task_twin_and_needs_no_lexicon(build, tmp_path, kind):
    assert set(build(STARTER | {"options": {"kind": kind}}, lexicon="none")) == set(ARCHITECTURES)
    check_saved_model("ensemble", tmp_path)


def test_a_table_with_a_single_score_on_its_own_scale(build, workspace, tmp_path):
    rng = np.random.default_rng(0)
    moods = rng.choice(["sad", "tired", "happy"], 150)
    scores = [{"sad": -80, "tired": 0, "happy": 90}[mood] + rng.normal(0, 5) for mood in moods]
    rows = (
        f"I was {mood} on day {day},{score:.1f}\n" for day, (mood, score) in enumerate(zip(moods, scores, strict=True))
    )
    (workspace.root / "days.csv").write_text("text,mood\n" + "".join(rows))
    metrics = build({"reader": "table", "path": "days.csv", "options": {"labels": ["mood"], "kind": "regression"}})
    assert set(metrics) == set(ARCHITECTURES) and metrics["ensemble"]["mae_mood"] < 20
    check_saved_model("ensemble", tmp_path)


def test_training_again_gives_the_same_bytes(build, workspace):
    build(STARTER)
    files = [paths.MODELS / "e/weights.safetensors", paths.PREDICTIONS / "e/predictions.parquet"]
    before = [file.read_bytes() for file in files]
    shutil.rmtree(paths.STATE)
    workspace.build("train")
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize(("dev", "curves"), [(0.1, {"loss"}), (0.3, {"loss", "validation"})])
def test_only_enough_validation_rows_may_choose_an_epoch(build, dev, curves):
    loop = {"epochs": 3, "patience": 3, "unvalidated_epochs": 2}
    build(STARTER | {"split": {"dev": dev, "test": 0.6}}, training=loop, mlp_training=loop)
    for found in RunRecord.read(paths.RECORDS / "e.json").curves.values():
        assert set(found) == curves and len(found["loss"]) == (3 if "validation" in curves else 2)


def test_an_unknown_headline_is_refused_before_any_training(build):
    with pytest.raises(EmolibError, match="the variants are cnn, lstm"):
        build(STARTER, headline="transformer")


def test_a_lexicon_mined_from_the_same_corpus_is_refused(build, workspace):
    workspace.set(sources=["starter"], corpora={"c": STARTER}, mined_lexicons={"m": {"corpus": "c"}})
    with pytest.raises(EmolibError, match="mined from c itself"):
        build(STARTER, lexicon="m")
