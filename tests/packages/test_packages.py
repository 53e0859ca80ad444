"""From a joined corpus to a backbone, a package and its figures, on a tiny encoder."""

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.special import expit, softmax

from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus
from emolib.evaluation import transfer
from emolib.features.bundle import Features
from emolib.features.teacher import TeacherScores
from emolib.methods.backbone.head import PartsHead
from emolib.methods.backbone.train import epoch_rows
from emolib.metrics import Scores
from emolib.packages.build import move_towards
from emolib.packages.calibration import expected_f1_thresholds, fit_sigmoids, fit_softmax
from emolib.packages.measuring import PackageRecord
from emolib.packages.token_model import TokenHead, fit_token_weights
from emolib.prediction.model import Model
from emolib.pretrained.backbone import Head
from emolib.pretrained.batching import pack
from emolib.reporting.package_card import card
from emolib.workspace import paths

SLOTS = {"lexicon": "none", "features": "none", "targets": "none"}
EKMAN = ["anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral"]
STARTER = {"reader": "starter", "path": "data/raw/starter"}
WRITTEN = {"reader": "written", "path": "data/raw/written"}


def test_a_backbone_is_packaged_measured_and_started_from(workspace, tiny_encoder):
    columns = {"text": "text", "labels": ["joy", "fear"], "split": "split", "kind": "multi"}
    like = {"reader": "table", "path": "data/raw/starter/like.csv", "options": columns}
    parts = {"starter": STARTER, "written": WRITTEN}
    tuned = {"method": "backbone", "corpus": "both", **SLOTS, "encoder": {"name": str(tiny_encoder)}, "layers": 1}
    later = {"method": "encoder", "corpus": "own", **SLOTS, "features": "tuned", "layers": 1}
    later["training"] = {"epochs": 1}
    later["int8_cost"] = None
    workspace.set(
        sources=["starter", "written"],
        corpora={"both": {"reader": "joined", "path": "data/raw", "options": {"parts": parts}}, "own": STARTER},
        experiments={"tuned": tuned | {"rows": {"written": 300}}},
        packages={
            "small": {
                "trained_by": "tuned",
                "corpus": "both",
                "variants": {"ekman": {"labels": EKMAN, "neutral_share": 0.25}, "two": {"like": like}},
                "transfer": {"starter": STARTER},
                "behaviour": WRITTEN | {"options": {"file": "behaviour"}},
            }
        },
    )
    workspace.build("fetch")
    rows = [(f"{'glad' if i % 2 else 'scared'} {i}", i % 2, 1 - i % 2, "dev" if i < 20 else "test") for i in range(40)]
    pd.DataFrame(rows, columns=["text", "joy", "fear", "split"]).to_csv(like["path"], index=False)
    workspace.build("ingest", "preprocess", "train", "evaluate", "package", "measure")

    scored = Model.load(paths.PACKAGES / "small").predict(["I am so happy", "I am scared"])
    assert list(scored) == ["prediction", *(f"score_{label}" for label in EKMAN)]
    assert scored.iloc[:, 1:].sum(axis=1).tolist() == pytest.approx([1, 1], abs=1e-5)
    assert scored["score_fear"][1] > scored["score_fear"][0]
    assert Model.load(paths.PACKAGES / "small", "two").tasks.targets == ["fear", "joy"]
    assert len(list((paths.PACKAGES / "small").rglob("*.onnx"))) == 1

    record = PackageRecord.model_validate(read_json(paths.PACKAGE_RECORDS / "small.json"))
    assert record.measures.variants["two"]["all"].rows == 20
    assert record.measures.behaviour["all"].rows == 160
    assert record.measures.transfer["mean"].value == record.measures.transfer["starter"].value
    assert "| MIT | emolib |" in card(record)

    start = {"corpus": "own", "vectors": "data/models/tuned", "knowledge": "data/raw/none", "build": {"backbone": {}}}
    asked = {"backbone": {}, "teacher": {"parts": {"written": 0.5}, "labels": ["joy"]}}
    taught = start | {"corpus": "both", "knowledge": "data/models/tuned", "build": asked}
    student = tuned | {"features": "taught", "rows": {"written": 50, "starter": 50}}
    workspace.set(features={"tuned": start, "taught": taught}, experiments={"later": later, "student": student})
    workspace.build("featurize", "train@later", "train@student")
    assert read_json(paths.MODELS / "later/design.json")["encoder"] == "backbone"

    corpus = Corpus.read(paths.CORPORA / "both")
    teacher = Features.read(paths.FEATURES / "taught").teacher
    read = corpus.rows[teacher.scored]
    assert read["part"].str.startswith("written").all()
    assert len(read) / corpus.rows["part"].str.startswith("written").sum() == pytest.approx(0.5, abs=0.05)
    found = teacher.values[teacher.scored, corpus.tasks.targets.index("joy")]
    in_torch = Model.load(paths.MODELS / "tuned").predict(read["text"])["score_joy"]
    assert np.corrcoef(found, in_torch)[0, 1] > 0.95


def test_an_epoch_repeats_a_part_only_once_all_its_rows_have_come():
    parts = {"a/x": np.arange(4), "a/y": np.arange(4, 8), "b": np.arange(8, 11)}
    first = np.isin(np.arange(11), [1, 3])
    counts = np.bincount(epoch_rows(parts, {"a": 2, "a/y": 9}, np.random.default_rng(0), first), minlength=11)
    assert counts[:4].tolist() == [0, 1, 0, 1]
    assert [sorted(counts[rows]) for rows in parts.values()] == [[0, 0, 1, 1], [2, 2, 2, 3], [1, 1, 1]]
    with pytest.raises(EmolibError, match="`rows` names 'c'"):
        epoch_rows(parts, {"c": 1}, np.random.default_rng(0), first)


def test_a_head_goes_on_from_an_earlier_one_for_the_labels_that_both_have():
    rng = np.random.default_rng(0)
    vectors = rng.normal(3, 2, (6, 4)).astype(np.float32)
    weight = rng.normal(size=(4, 2)).astype(np.float32)
    earlier = Head(("joy", "fear"), ("a", "b"), weight, np.array([[1, 2], [3, np.nan]], np.float32))
    head = PartsHead(vectors, np.full((2, 3), -1, np.float32))
    head.start_from(earlier, ["fear", "awe", "joy"], ["b", "new"])
    logits = head(torch.from_numpy(vectors[:2]), np.arange(2)).detach().numpy()
    np.testing.assert_allclose(logits[:, [2, 0]], vectors[:2] @ weight + [[3, 2], [2, 2]], atol=1e-4)
    assert logits[:, 1].tolist() == [-1, -1]


def test_weights_move_towards_the_pretrained_ones_by_their_share():
    tuned = torch.nn.Linear(2, 1)
    pretrained = torch.nn.Linear(2, 1)
    expected = 0.8 * tuned.weight + 0.2 * pretrained.weight
    move_towards(tuned, pretrained, 0.2)
    torch.testing.assert_close(tuned.weight, expected)
    with pytest.raises(EmolibError, match="not the encoder"):
        move_towards(tuned, torch.nn.Linear(3, 1), 0.2)


def test_a_teacher_shares_a_known_label_and_gives_an_unknown_one():
    teacher = TeacherScores(np.array([[0.6, 0.2, np.nan], [np.nan] * 3]))
    blended = teacher.blend(np.array([[1, np.nan, 1], [0, np.nan, 1]]), share=0.75)
    np.testing.assert_allclose(blended, [[0.7, 0.2, 1], [0, np.nan, 1]], atol=1e-6)
    assert teacher.scored.tolist() == [True, False]


def test_the_token_model_learns_each_label_from_the_rows_that_know_it():
    tokens = pack([[1, 3], [2, 3]] * 20 + [[2, 3]] * 60)
    labels = np.array([[0], [1]] * 20 + [[np.nan]] * 60)
    weights = fit_token_weights(tokens, 4, labels, np.array(["a"] * 100))
    assert weights[2, 0] > 0.5 > -0.5 > weights[1, 0]
    found = TokenHead(weights)(torch.tensor([[1, 2, 2, 3]]))
    assert found.item() == pytest.approx(weights[[1, 2, 2, 3]].sum() / 2, abs=1e-5)


def test_calibration_recovers_the_true_scale_and_divides_out_the_prior():
    rng = np.random.default_rng(0)
    gold = rng.choice(3, 6000, p=[0.7, 0.2, 0.1])
    labels = np.eye(3)[gold]
    evidence = labels + rng.normal(size=labels.shape)  # its softmax is the posterior under equal shares
    skew = np.array([2.0, 0, -1])
    scale, bias = fit_softmax(2 * evidence + skew, labels, np.zeros(len(gold)), np.full(3, 1 / 3))
    np.testing.assert_allclose(softmax(scale * (2 * evidence + skew) + bias, 1), softmax(evidence, 1), atol=0.06)

    logits = rng.normal(-1, 2, (20000, 1))
    marks = (rng.random(logits.shape) < expit(logits)).astype(float)
    assert np.ravel(fit_sigmoids(2 * logits + 1, marks)) == pytest.approx([0.5, -0.5], abs=0.05)
    (cut,) = expected_f1_thresholds(logits)
    chosen = expit(logits) >= cut
    f1 = 2 * (chosen * marks).sum() / (chosen.sum() + marks.sum())
    assert cut == pytest.approx(f1 / 2, abs=0.025)  # the best threshold is half the best F1


def test_transfer_takes_one_half_and_the_top_score_among_the_corpus_emotions():
    texts = [f"line {i}" for i in range(90)]
    rows = Rows.single(pd.DataFrame({"text": texts}), ["joy", "fear", "guilt"] * 30)
    seen = []

    def score(asked):
        seen.append(set(asked))
        joyful = np.array([int(text.split()[1]) % 3 == 0 for text in asked])
        values = np.column_stack([np.full(len(asked), 0.9), np.where(joyful, 0.01, 0.05), np.full(len(asked), 0.03)])
        return Scores(values, values > 0.5)

    for split in ("dev", "test"):
        assert transfer.transfer(score, ["anger", "fear", "joy"], {"c": rows}, split)["mean"].value == 1
    assert seen[0].isdisjoint(seen[1])
    assert seen[0] | seen[1] == {text for i, text in enumerate(texts) if i % 3 != 2}
