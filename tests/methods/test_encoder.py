"""The method `encoder` through the pipeline, with a tiny random encoder."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.corpus import Corpus
from emolib.features.bundle import Features
from emolib.pretrained.texts import FrozenEncoder
from emolib.training.predictions import Predictions
from emolib.workspace import paths
from tests import versions
from tests.posts.conftest import tiny_resnet  # noqa: F401
from tests.versions import LABELS, SLOTS, diary

NAME = "encoder-c"
MODEL = paths.MODELS / NAME
QUICK = {"learning_rate": 0.01, "epochs": 6, "batch_size": 16}


@pytest.fixture
def build(workspace, tiny_encoder):
    def build(corpus, sections=None, **params):
        entry = {"method": "encoder", "corpus": "c", **SLOTS, "encoder": {"name": str(tiny_encoder)}, **params}
        workspace.set(corpora={"c": corpus}, **(sections or {}), experiments={NAME: entry})
        workspace.build("fetch", "ingest", "preprocess", "featurize", "enhance", "train", "evaluate")
        return workspace.metrics(NAME)

    return build


def table(frame, **options):
    Path("inputs/c").mkdir(parents=True, exist_ok=True)
    frame.to_csv("inputs/c/c.csv", index=False)
    options = {"file": "c.csv", "text": "text", "labels": ["label"], "kind": "single", "language": "en", **options}
    return {"reader": "table", "path": "inputs/c", "options": options}


def features(knowledge="data/raw/none", **build):
    return {"features": {"c": {"corpus": "c", "vectors": "data/raw/none", "knowledge": knowledge, "build": build}}}


def check_reproduces(variant, *columns):
    corpus, scored = Corpus.read(paths.CORPORA / "c"), Predictions.read(paths.PREDICTIONS / NAME).variant(variant)
    rows = corpus.rows.iloc[scored.rows_in(corpus.rows["id"])]
    found = emolib.load(MODEL, variant).predict(rows["text"], **{f"{name}s": rows[name] for name in columns})
    np.testing.assert_allclose(found.filter(regex="^score_"), scored.scores.values, atol=1e-4)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_it_learns_teaches_a_student_and_predicts_on_a_cpu_without_torch(build, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    rows = diary()
    Path("more.txt").write_text("".join(f"{text.upper()}\n" for _, text in rows[:40] + diary(100, seed=5)[:90]))
    training = QUICK | {"device": device}
    found = build(
        table(pd.DataFrame(rows, columns=["label", "text"])),
        features("more.txt", unlabelled={}),
        features="c",
        layers=1,
        head_rate=0.01,
        training=training,
        student={"width": 16, "training": training},
        int8_cost=1,
    )
    assert len(Features.read(paths.FEATURES / "c").unlabelled.texts) == 90
    assert list(found) == ["encoder", "alone", "student", "student_alone"]
    assert all(metrics["accuracy"] > 0.6 for metrics in found.values()), found
    assert found["encoder"]["calibration_error"] < 0.2 and read_json(MODEL / "design.json")["int8"]
    check_reproduces("encoder")
    check_reproduces("student")

    script = f"import emolib, sys; emolib.load('{MODEL}').predict(['Hi 😭']); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "onnxruntime" in imported and not {"torch", "transformers", "sklearn"} & set(imported)
    with pytest.raises(EmolibError, match="It has encoder, student"):
        emolib.load(MODEL, "alone")
    (MODEL / "network.data").write_bytes(b"cut short")
    with pytest.raises(EmolibError, match="cannot be loaded"):
        emolib.load(MODEL)


def test_a_transformer_student_has_its_own_tokenizer_and_learns_from_the_teacher_alone(build, tiny_encoder, tmp_path):
    import transformers

    small = tmp_path / "small"
    vocabulary = transformers.AutoTokenizer.from_pretrained(tiny_encoder).get_vocab()
    pieces = sorted(vocabulary, key=vocabulary.get)
    reordered = {piece: number for number, piece in enumerate(pieces[:5] + pieces[:4:-1])}
    transformers.BertTokenizer(vocab=reordered).save_pretrained(small)
    torch.manual_seed(0)
    config = transformers.AutoConfig.from_pretrained(tiny_encoder, num_hidden_layers=1)
    transformers.BertModel(config).save_pretrained(small)
    student = {"kind": "transformer", "encoder": {"name": str(small)}, "teacher_share": 1, "training": QUICK}
    corpus = table(pd.DataFrame(diary(), columns=["label", "text"]))
    found = build(corpus, layers=1, head_rate=0.01, training=QUICK, student=student, int8_cost=None)
    assert found["student_alone"]["accuracy"] > 0.6, found
    assert read_json(MODEL / "student/design.json")["encoder"] == "small"
    assert emolib.load(MODEL, "student").scorer.tokenizer.backend.get_vocab() == reordered
    check_reproduces("student")


def test_context_and_images_help_where_the_text_says_nothing(build, tiny_resnet):  # noqa: F811
    rng, rows = np.random.default_rng(0), []
    Path("inputs/c").mkdir(parents=True)
    for label, colour in zip(LABELS, ("red", "blue", "yellow"), strict=True):
        Image.new("RGB", (40, 40), colour).save(f"inputs/c/{label}.png")
    for number, (label, text) in enumerate(diary(410)[:400]):
        if number % 2:
            rows += [(label, text, f"d{number}", ""), (label, "well then", f"d{number}", "")]
        else:
            rows += [(label, " ".join(rng.choice(versions.FILLER, 6)), f"d{number}", f"{label}.png")]
    corpus = table(pd.DataFrame(rows, columns=["label", "text", "thread", "photo"]), document="thread", image="photo")
    corpus["split"] = {"dev": 0.25}
    found = build(corpus, features(images=tiny_resnet), features="c", preset="frozen", int8_cost=None)
    accuracy = {variant: metrics["accuracy"] for variant, metrics in found.items()}
    assert accuracy["encoder"] > max(accuracy["without_context"], accuracy["without_image"]) + 0.08, accuracy
    assert not read_json(MODEL / "design.json")["int8"]
    check_reproduces("encoder", "document", "image")


@pytest.fixture
def unsaved(monkeypatch):
    """Exporting takes most of such a test's time."""
    monkeypatch.setattr("emolib.training.job.Job.model_folder", lambda *_: None)
    monkeypatch.setattr("emolib.training.run.seal", lambda _: None)


@pytest.mark.parametrize(
    ("kind", "params", "metric", "least"),
    [
        ("multi", {}, "micro_f1", 0.4),
        ("multi", {"loss": "focal", "preset": "gpu"}, "micro_f1", 0.4),
        ("distribution", {}, "cosine", 0.6),
        ("regression", {}, "pearson", 0.3),
        ("single", {"targets": "c", "enhancer": "distilled"}, "accuracy", 0.4),
    ],
)
def test_it_learns_each_kind_of_target(build, unsaved, kind, params, metric, least):
    sections = {"sources": ["starter"]}
    if "targets" in params:
        sections["targets"] = {"c": {"corpus": "c", "lexicon": "none", "enhancers": {"distilled": {}}}}
    corpus = {"reader": "starter", "path": "data/raw/starter", "options": {"kind": kind}}
    corpus["split"] = {"dev": 0.22}  # the n-grams get a weight only from 100 validation rows
    found = build(corpus, sections, training=QUICK | {"epochs": 4, "learning_rate": 0.003, "device": "cpu"}, **params)
    loss = read_json(paths.RECORDS / f"{NAME}.json")["curves"]["encoder"]["loss"]
    assert found["encoder"][metric] > least and loss[-1] < loss[0]


def test_a_frozen_encoder_reads_only_new_rows(build, unsaved, monkeypatch):
    read, encode = [], FrozenEncoder.__call__
    monkeypatch.setattr(
        FrozenEncoder, "__call__", lambda self, tokens: read.append(len(tokens)) or encode(self, tokens)
    )
    frame = pd.DataFrame(diary(), columns=["label", "text"]).drop_duplicates("text")
    for rows, new in ((280, 280), (287, 7)):
        read.clear()
        build(table(frame[:rows]), preset="frozen", training={"epochs": 1})
        assert sum(read) == new
