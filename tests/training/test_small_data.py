"""Cross-validation for the score, and then a final fit on all rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from emolib.corpora.audit import audit
from emolib.corpora.ingest import assemble, check_trainable
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import Task, Tasks
from emolib.evaluation.details import Evaluation
from emolib.methods.linear.params import Params
from emolib.methods.linear.train import train
from emolib.nn import loop
from emolib.nn.heads import loss
from emolib.nn.params import Training
from emolib.text.tokenizer import Tokenizer
from emolib.training import solvers
from emolib.training.job import Inputs, Outcome
from emolib.training.params import Experiment
from emolib.training.posterior import Term, loss_and_gradient, most_probable
from emolib.training.runner import Runner
from emolib.training.tuning import Tuning
from tests.diff.test_simulation import draw
from tests.versions import SLOTS

ENTRY = {"method": "linear", "corpus": "c", **SLOTS}
SMALL = (SplitParams(), 300)


def rows_of(size, seed=0, **columns):
    frame = draw(np.random.default_rng(seed), size)
    return Rows.single(frame[["text"]].assign(**columns), frame["label"].tolist())


def runner(corpus, method=train, params=None, **keys):
    return Runner("e", params or Params(**ENTRY, **keys), method, Inputs.of(corpus, Tokenizer()))


@given(size=st.integers(10, 60), seed=st.integers(0, 999))
def test_a_few_rows_leave_no_fold_without_rows_and_each_row_is_tested_once(size, seed):
    corpus = assemble(rows_of(size, seed), *SMALL)
    assert all(len(fold.train) and len(fold.validation) and len(fold.test) for fold in corpus.folds())
    assert sorted(np.concatenate([fold.test for fold in corpus.folds()])) == list(range(size))


@pytest.mark.parametrize(
    ("rows", "split", "is_own", "expected"),
    [
        (rows_of(300), {}, True, (5, True)),
        (rows_of(301), {}, True, (None, False)),
        (rows_of(100), {"test": 0.3}, True, (None, False)),
        (rows_of(100, split=["train", "test"] * 50), {}, True, (None, False)),
        (rows_of(400), {"folds": 3}, True, (3, True)),
        (rows_of(400), {"folds": 3, "refit": False}, True, (3, False)),
        (rows_of(400), {"folds": 3}, False, (3, False)),
    ],
)
def test_which_corpora_are_cross_validated_and_refitted(rows, split, is_own, expected):
    corpus = assemble(rows, SplitParams(**split), 300, is_own)
    check_trainable(corpus)
    assert (corpus.meta.folds, corpus.meta.refit) == expected


@pytest.mark.parametrize("refits", [True, False])
def test_the_saved_model_learns_from_every_row_that_it_may_with_the_folds_settings(refits, tmp_path):
    class Own(Experiment):
        headline: str = "own"

    Own.refits = refits
    corpus = assemble(rows_of(100), *SMALL)
    saved = []

    def method(job):
        assert np.isnan(job.corpus.targets[job.fold.test]).all()
        setting = job.tuned("setting")(lambda: job.fold.number)
        if job.model:
            saved.append((len(job.fold.train), setting.tolist()))
        yield Outcome("own", np.full((len(job.fold.held_out), 4), 0.25))

    runner(corpus, method, Own(**ENTRY)).run(tmp_path)
    assert saved == [(100 if refits else (corpus.rows["split"] == "train").sum(), [2])]


def test_a_final_fit_stops_where_the_folds_did_and_validates_nothing():
    model = torch.nn.Linear(1, 1)

    def fit(validate, tuning):
        error = lambda _: model(torch.ones(1)).square().sum()  # noqa: E731
        return loop.fit(model, error, validate, np.ones(4), Training(epochs=9), seed=0, epochs=tuning("net"))

    folds = [Tuning(), Tuning()]
    for tuning, scores in zip(folds, ([1, 2, 0, 0, 0], [1, 2, 3, 4, 5, 0, 0, 0]), strict=True):
        fit(iter(scores).__next__, tuning)
    assert len(fit(pytest.fail, Tuning([tuning.found for tuning in folds])).loss) == 4


def test_the_score_pools_the_folds_and_a_killed_run_resumes_to_the_same_model(tmp_path):
    rows = rows_of(60)
    corpus = assemble(rows, *SMALL)
    plain = runner(corpus, learning_curve=[0.5])
    predictions, record = plain.run(tmp_path / "plain")
    found = Evaluation.of(corpus, audit(corpus, rows), predictions, record)
    gold = corpus.targets[predictions.rows_in(corpus.rows["id"])].argmax(1)
    pooled = f1_score(gold, predictions.scores.chosen.argmax(1), average="macro")
    assert found.metrics["linear"]["macro_f1"] == pytest.approx(pooled, abs=1e-6)
    assert [point.share for point in record.learning_curve] == [0.5, 1]
    assert record.learning_curve[1].score == pytest.approx(pooled, abs=1e-4)

    def dies_last(job):
        if job.model:
            raise KeyboardInterrupt
        return train(job)

    resumable = replace(plain, state=tmp_path / "state")
    with pytest.raises(KeyboardInterrupt):
        replace(resumable, train=dies_last).run(tmp_path / "resumed")
    resumable.run(tmp_path / "resumed")
    assert (tmp_path / "resumed/model.json").read_bytes() == (tmp_path / "plain/model.json").read_bytes()


def test_weighing_classes_finds_a_rare_label_unless_the_metric_is_accuracy():
    frame = draw(np.random.default_rng(0), 400)
    frame = pd.concat([frame[frame["label"] != "sadness"], frame[frame["label"] == "sadness"][:15]])
    corpus = assemble(Rows.single(frame[["text"]], frame["label"].tolist()), SplitParams(), 999)

    def chosen(**keys):
        return runner(corpus, **keys).run()[0].table["chosen_sadness"].sum()

    assert chosen(weigh_classes=True) > chosen() == chosen(weigh_classes=True, metric="accuracy")


def test_labels_that_are_solved_in_worker_processes_get_the_same_weights(monkeypatch):
    corpus = assemble(rows_of(100), SplitParams())
    alone = runner(corpus, c=[2]).run()[0].table
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr(solvers, "WORTH_WORKERS", 0)
    assert runner(corpus, c=[2]).run()[0].table.equals(alone)


@pytest.mark.parametrize("kind", ["single", "multi", "distribution"])
def test_the_loss_without_torch_is_the_networks_loss(kind):
    rng = np.random.default_rng(0)
    tasks = Tasks([Task(kind=kind, targets=tuple("abc")), Task(kind="regression", targets=("v",), ranges=((0, 1),))])
    labels = np.column_stack([rng.dirichlet([1] * 3, 9), rng.normal(size=9)])
    labels[rng.random(labels.shape) < 0.2] = np.nan
    logits = torch.tensor(rng.normal(size=labels.shape), requires_grad=True)
    expected = 9 * loss(tasks, logits, torch.from_numpy(labels))
    expected.backward()
    value, gradient = loss_and_gradient(tasks, logits.detach().numpy(), labels)
    assert value == pytest.approx(expected.item())
    np.testing.assert_allclose(gradient, logits.grad, atol=1e-9)


def test_the_most_probable_weights_are_those_of_logistic_regression():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(80, 5))
    classes = (features[:, :3] + rng.normal(size=(80, 3))).argmax(1)
    weights = rng.uniform(0.5, 2, 80)
    tasks = Tasks([Task(kind="single", targets=tuple("abc"))])
    terms = [Term.dense(features, np.array(0.5)), Term.bias(80, 100)]
    found, _ = most_probable(tasks, np.eye(3)[classes], np.zeros((80, 3)), terms, weights)
    expected = LogisticRegression(C=0.25, tol=1e-8).fit(features, classes, weights).coef_.T
    np.testing.assert_allclose(found, expected, atol=1e-3)
