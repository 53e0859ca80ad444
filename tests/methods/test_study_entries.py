"""Entries of the studies that take hours on their real inputs, built on tiny ones in the same formats."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from PIL import Image

import emolib
from emolib.corpus import Corpus
from emolib.pretrained.backbone import ENCODER, Head
from emolib.studies import catalog
from emolib.studies.entries import closure
from emolib.training.predictions import Predictions
from emolib.workspace import paths
from tests.posts.conftest import tiny_resnet  # noqa: F401
from tests.versions import diary

TEACHER = "backbone-ready_teacher"
SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
SPLITS = {"train": 48, "dev": 12, "test": 12}


def entries(experiment):
    """Return an experiment and what it rests on, by section. The teacher is only listed."""
    ready = catalog.entries()
    found = {}
    for section, name in closure(ready, "experiments", experiment):
        if section == "sources":
            found.setdefault(section, []).append(name)
        else:
            found.setdefault(section, {})[name] = ready[section][name]
    return found


def build(workspace, experiment, sections, *columns):
    """Build it, check that its saved model gives the scores that were evaluated, and return those."""
    workspace.set(**sections)
    entry = sections["experiments"][experiment]
    workspace.build(
        f"ingest@{entry['corpus']}",
        f"preprocess@{entry['corpus']}",
        f"featurize@{entry['features']}",
        f"train@{experiment}",
        f"evaluate@{experiment}",
    )
    model = emolib.load(paths.MODELS / experiment)
    scored = Predictions.read(paths.PREDICTIONS / experiment).variant(model.card.variant).runs()[0]
    rows = Corpus.read(paths.CORPORA / entry["corpus"]).rows
    rows = rows.iloc[scored.rows_in(rows["id"])]
    found = model.predict(rows["text"], **{f"{name}s": rows[name] for name in columns}).filter(regex="^score_")
    np.testing.assert_allclose(found, scored.scores.values, atol=1e-4)
    return found


@pytest.fixture
def teacher(workspace, tiny_encoder):
    """A backbone of the real teacher's architecture, as its experiment leaves it."""
    words = transformers.AutoTokenizer.from_pretrained(tiny_encoder).get_vocab()
    vocabulary = {word: number for number, word in enumerate(["<s>", "<pad>", "</s>", "<mask>", *sorted(words)])}
    folder = paths.MODELS / TEACHER
    torch.manual_seed(0)
    transformers.MPNetModel(transformers.MPNetConfig(vocab_size=len(vocabulary), **SIZES)).save_pretrained(
        folder / ENCODER
    )
    transformers.MPNetTokenizer(vocab=vocabulary).save_pretrained(folder / ENCODER)
    head = Head(("joy",), ("all",), np.zeros((16, 1), np.float32), np.zeros((1, 1), np.float32))
    head.write(folder)


def msed(experiment):
    rows = iter(diary(90))
    for split, count in SPLITS.items():
        folder = Path("inputs/msed", split)
        (folder / "images").mkdir(parents=True)
        table = pd.DataFrame([next(rows) for _ in range(count)], columns=["Emotion", "Caption"]).assign(Title="A day")
        table.to_csv(folder / f"{split}.csv")
        for number, code in enumerate(pd.factorize(table["Emotion"], sort=True)[0], 1):
            Image.new("RGB", (40, 30), ("red", "blue", "green")[code]).save(folder / f"images/{number}.jpg")
    sections = entries(experiment)
    sections["corpora"]["msed"]["options"] = {}
    return sections


def test_meld_starts_from_the_teacher_and_reads_earlier_turns(workspace, teacher):
    rows = iter(diary(90))
    Path("data/raw/meld").mkdir()
    for split, count in SPLITS.items():
        table = pd.DataFrame([next(rows) for _ in range(count)], columns=["Emotion", "Utterance"])
        table = table.assign(Speaker="Ann", Dialogue_ID=table.index // 4, Utterance_ID=table.index % 4)
        table.to_csv(f"data/raw/meld/{split}_sent_emo.csv")
    sections = entries("encoder-meld")
    sections["experiments"]["encoder-meld"] |= {"layers": 1, "head_rate": 0.1}
    build(workspace, "encoder-meld", sections, "document")
    model = emolib.load(paths.MODELS / "encoder-meld")
    assert not any(model.scorer.config.stacker.weights["row before"])  # so only the network can tell them apart
    turns = ["Ann: I was happy", "Bo: well", "Ann: so very sad and tired", "Bo: well"]
    scores = model.predict(turns, documents=list("aabb")).filter(regex="^score_").to_numpy()
    assert np.abs(scores[1] - scores[3]).max() > 1e-4


def test_msed_starts_from_the_teacher_and_reads_images_with_siglip(workspace, teacher, monkeypatch):
    sections = msed("encoder-msed")
    transformers.SiglipVisionModel(transformers.SiglipVisionConfig(**SIZES, image_size=32)).save_pretrained("siglip")
    assert sections["features"]["teacher-msed"]["build"]["images"] == {}
    sections["features"]["teacher-msed"]["build"]["images"] = {"siglip": {"name": "siglip"}, "size": 32}
    monkeypatch.setattr("emolib.training.job.Job.model_folder", lambda *_: None)  # exporting takes most of the time
    monkeypatch.setattr("emolib.training.run.seal", lambda _: None)
    monkeypatch.setattr("emolib.methods.encoder.stacking_fit.ENOUGH_TO_CHOOSE", 1)
    workspace.set(**sections)
    workspace.build("ingest@msed", "preprocess@msed", "featurize", "train@encoder-msed", "evaluate@encoder-msed")
    found = workspace.metrics("encoder-msed")
    assert found["encoder"]["macro_f1"] >= found["without_image"]["macro_f1"]
    assert found["encoder"]["macro_f1"] > 0.9


def test_the_multimodal_papers_setting(workspace, tiny_vectors, tiny_resnet):  # noqa: F811
    name = "multimodal-msed_paper"
    sections = msed(name)
    features = sections["features"]["resnet50-msed"]
    features["vectors"] = str(tiny_vectors)
    features["build"] |= {"images": tiny_resnet, "fasttext": {"width": 8, "epochs": 1}}
    sections["experiments"][name]["seeds"] = [0]
    sections["experiments"][name]["training"]["epochs"] = 1
    build(workspace, name, sections, "image")
    assert {"image", "text_attention", "multimodal", "text_attention,vectors=pretrained"} < set(workspace.metrics(name))


def test_the_ensemble_papers_setting_has_one_intensity_output(workspace, tiny_vectors):
    name = "ensemble-emoint_paper"
    rng = np.random.default_rng(0)
    rows = enumerate(diary(90))
    Path("data/raw/emoint").mkdir()
    for emotion in ("anger", "fear", "joy", "sadness"):
        for ending in ("train", "dev.gold", "test.gold"):
            lines = (
                f"{i}\t{text}\t{emotion}\t{rng.random():.3f}\n"
                for _, (i, (_, text)) in zip(range(4), rows, strict=False)
            )
            Path(f"data/raw/emoint/{emotion}-ratings-0to1.{ending}.txt").write_text("".join(lines))
    sections = entries(name)
    sections["features"]["glove-emoint"]["vectors"] = str(tiny_vectors)
    entry = sections["experiments"][name]
    entry |= {"lexicon": "none", "seeds": [0]}
    entry["network"] |= {"filters": 4, "units": 4}
    for loop in ("training", "mlp_training"):
        entry[loop]["epochs"] = 1
    intensities = build(workspace, name, sections).iloc[:, 4:]
    assert intensities.shape[1] == 4 and (intensities.nunique(axis=1) == 1).all()
    assert workspace.metrics(name)["lstm_single"]["pearson_independent"] is not None
    assert not (paths.MODELS / name / "ridge.safetensors").exists()
