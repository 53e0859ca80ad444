"""`emolib.train` and the scikit-learn estimators."""

import pickle
import subprocess
import sys
import tempfile

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import emolib
from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request
from emolib.workspace import paths
from emolib.workspace.add import own_data
from tests.ready_models import ready_models, tiny_ready  # noqa: F401
from tests.versions import LABELS, diary

PROBES = ["furious shouted", "a sunny gift"]
QUICK = {"learning_curve": []}


@pytest.fixture
def frame():
    rows = pd.DataFrame(diary(96)[:90], columns=["feeling", "review"])
    return rows.set_axis([f"r{number}" for number in range(len(rows))])


@pytest.fixture
def linear(frame):
    return emolib.train(frame, method="linear", **QUICK)


@pytest.mark.parametrize("method", ["linear", "encoder"])
def test_it_gives_the_numbers_of_a_workspace(frame, method, workspace, ready_models, monkeypatch, capsys):  # noqa: F811
    monkeypatch.setattr("emolib.workspace.dvc.commands.run", lambda *_: None)
    frame.to_csv(file := workspace.root.parent / "diary.csv", index=False)
    own_data.add(Request(file), None, [method])
    workspace.build()
    ending = capsys.readouterr().err
    model = emolib.train(frame, text="review", label="feeling", method=method)
    assert model.held_out.evaluation.metrics == workspace.metrics(f"{method}-diary")
    assert model.predict(frame["review"]).equals(emolib.load(paths.MODELS / f"{method}-diary").predict(frame["review"]))
    assert f"diary: use {method}-diary." in ending and all(line in ending for line in repr(model.held_out).split("\n"))
    assert not any(word in ending for word in ("alone", "seed", "fold", "Holm"))


def test_it_needs_no_torch_and_leaves_no_file(frame, ready_models, tmp_path, monkeypatch):  # noqa: F811
    (empty := tmp_path / "empty").mkdir()
    monkeypatch.chdir(empty)
    monkeypatch.setattr(tempfile, "tempdir", str(empty))
    model = emolib.train(frame, **QUICK)
    assert not list(empty.iterdir())
    assert pickle.loads(pickle.dumps(model)).predict(PROBES).equals(model.predict(PROBES))

    program = "import sys, emolib.api.train, emolib.methods.encoder.train; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "dvc", "prefect"} & set(loaded)


@pytest.mark.parametrize("method", ["linear", "encoder"])
@pytest.mark.parametrize(
    ("kind", "metric", "least"),
    [
        ("multi", "micro_f1", 0.8),
        ("distribution", "cosine", 0.8),
        ("regression", "pearson", 0.7),
        ("mixed", "pearson", 0.7),
    ],
)
def test_it_learns_each_kind_of_target(frame, method, kind, metric, least, ready_models):  # noqa: F811
    onehot = pd.get_dummies(frame["feeling"], dtype=float)
    table = frame.join(onehot if kind == "multi" else 0.1 + 0.7 * onehot)
    labels = ["feeling", "valence"] if kind == "mixed" else list(LABELS)
    model = emolib.train(table.assign(valence=table["joy"]), "review", labels, method, kind=kind, **QUICK)
    assert model.held_out.metrics[metric].value > least
    assert model.predict(PROBES).notna().all(axis=None)


def test_held_out_predictions_join_to_the_frame_and_dropped_rows_are_counted(frame, capsys):
    frame.loc["r3", "review"] = None
    model = emolib.train(frame, method="linear", **QUICK)
    assert "Rows left out: 1 (no text)" in capsys.readouterr().err
    joined = frame.join(model.held_out.predictions).drop("r3")
    accuracy = model.held_out.metrics["accuracy"]
    assert (joined["prediction"] == joined["feeling"]).mean() == pytest.approx(accuracy.value, abs=1e-6)
    assert accuracy.low <= accuracy.value <= accuracy.high and list(model.held_out.by_label.index) == list(LABELS)


def test_a_notebook_shows_a_label_as_text(frame):
    model = emolib.train(frame.replace({"joy": "<script>joy"}), label="feeling", method="linear", **QUICK)
    assert "<script>" not in model._repr_html_() and "&lt;script&gt;joy" in model._repr_html_()


def test_saving_replaces_a_model_and_nothing_else(linear, tmp_path):
    folder = linear.save(tmp_path / "models/feelings")
    assert emolib.load(linear.save(folder)).predict(PROBES).equals(linear.predict(PROBES))
    (folder / "notes.txt").write_text("mine")
    for taken in (folder, folder.parent, folder / "notes.txt"):
        with pytest.raises(EmolibError, match="stays as it is"):
            linear.save(taken)
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"label": "emotion"}, "emotion"),
        ({"method": "meda"}, "the methods that suit these labels are .*linear"),
        ({"method": "linear", "depth": 3}, "depth is not a known key"),
        ({"method": "linear", "split": {"folds": 1}}, "folds is 1"),
        ({"lexicon": "words"}, "needs a workspace"),
    ],
)
def test_a_mistake_is_named(frame, arguments, message):
    with pytest.raises(EmolibError, match=message):
        emolib.train(frame, **arguments)


def test_the_classifier_works_in_scikit_learn(frame):
    codes = frame["feeling"].map({"anger": 10, "fear": 2, "joy": 3})
    pipeline = make_pipeline(FunctionTransformer(lambda rows: rows[["review"]]), emolib.EmotionClassifier("linear"))
    assert cross_val_score(pipeline, frame, codes, cv=2, scoring="roc_auc_ovr").min() > 0.9
    fitted = pickle.loads(pickle.dumps(clone(pipeline[-1]).fit(frame["review"].tolist(), codes)))
    assert fitted.predict(PROBES).tolist() == [10, 3]
    np.testing.assert_allclose(fitted.predict_proba([*PROBES, ""]).sum(1), 1)
    with pytest.raises(EmolibError, match="one column of texts"):
        fitted.predict(frame)


def test_the_estimators_take_several_labels_and_scores(frame):
    onehot = pd.get_dummies(frame["feeling"], dtype=int)
    several = emolib.EmotionClassifier("linear").fit(frame["review"], onehot)
    assert several.predict(PROBES).tolist() == [[1, 0, 0], [0, 0, 1]]
    low, high = emolib.EmotionRegressor("linear").fit(frame["review"], onehot["joy"] * 4.0).predict(PROBES)
    assert 0 <= low < 1 < 2 < high <= 4


def test_columns_are_found_by_integer_names_and_in_the_index(frame, linear):
    numbered = frame.assign(other="x")[["other", "review", "feeling"]].set_axis([0, 1, 2], axis=1)
    for table, text, label in ((numbered, 1, 2), (frame.set_index("review"), "review", "feeling")):
        model = emolib.train(table, text, label, "linear", **QUICK)
        assert model.held_out.score == linear.held_out.score
        assert model.held_out.predictions.index.equals(table.index)
        assert model.evaluate(table, text, label).rows == len(frame)


def test_a_wrong_argument_is_named_without_quoting_the_table(frame, linear):
    for call, message in (
        (lambda: emolib.train(frame, text=frame["review"]), "`text` takes a column's name.*not a Series.$"),
        (lambda: emolib.train(frame, label=frame["feeling"]), "`label` takes a column's name"),
        (lambda: emolib.train("nowhere.csv"), "nowhere.csv does not exist"),
        (lambda: emolib.train(frame[:2]), "Label at least 10"),
        (lambda: linear.evaluate(frame, against=emolib.EmotionClassifier()), "`against` takes a model"),
    ):
        with pytest.raises(EmolibError, match=message):
            call()


def test_none_as_a_new_name_leaves_a_label_out(frame):
    assert emolib.train(frame, method="linear", rename={"fear": None}, **QUICK).tasks.targets == ["anger", "joy"]


def test_an_estimator_learns_from_every_row_of_a_large_table(frame, monkeypatch):
    monkeypatch.setattr("emolib.api.fitting.SMALL", 50)
    monkeypatch.setattr("emolib.api.estimators.SMALL", 50)
    evaluation = emolib.EmotionClassifier("linear").fit(frame["review"], frame["feeling"]).model_.held_out.evaluation
    assert evaluation.meta.refit and evaluation.test_rows == len(frame)


def test_the_classifier_takes_a_sparse_matrix_and_refuses_what_is_no_label(frame):
    classifier = emolib.EmotionClassifier("linear")
    matrix = sparse.csr_matrix(pd.get_dummies(frame["feeling"], dtype=int))
    assert classifier.fit(frame["review"], matrix).predict(PROBES).tolist() == [[1, 0, 0], [0, 0, 1]]
    with pytest.raises(EmolibError, match="labels are missing"):
        classifier.fit(frame["review"], frame["feeling"].replace("joy", ""))
    with pytest.raises(EmolibError, match="only zeros and ones"):
        classifier.fit(frame["review"], frame[["feeling", "feeling"]].to_numpy())


@pytest.mark.parametrize("copies", [1, 10])
def test_a_perfect_score_on_a_few_texts_is_no_surer_than_wilsons_interval(copies):
    rows = [
        (f"{cue} number {i}", label) for i in range(12) for cue, label in zip(PROBES, ("anger", "joy"), strict=True)
    ]
    held_out = emolib.train(pd.DataFrame(rows * copies), 0, 1, "linear", **QUICK).held_out
    wilson = stats.binomtest(24, 24).proportion_ci(method="wilson")
    assert held_out.metrics["accuracy"] == pytest.approx((1, wilson.low, 1), abs=1e-5)
