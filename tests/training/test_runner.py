from dataclasses import replace

import numpy as np
import pytest

from emolib.base.errors import EmolibError
from emolib.methods.linear.params import Params
from emolib.methods.linear.train import train
from emolib.training.job import Inputs
from emolib.training.record import Provenance
from emolib.training.runner import Runner
from emolib.workspace import paths

SLOTS = {"method": "linear", "corpus": "c", "lexicon": "none", "features": "none", "targets": "none"}


@pytest.fixture
def runner(workspace, tmp_path):
    workspace.set(
        sources=["starter"], corpora={"c": {"reader": "starter", "path": "data/raw/starter", "split": {"folds": 3}}}
    )
    workspace.build("fetch", "ingest", "preprocess")
    return Runner("linear-c", Params(**SLOTS, c=[2]), train, Inputs(*[paths.TOKENS / "c"] * 5), tmp_path / "state")


def run(runner):
    return runner.run(Provenance(params={}, inputs={}, commit=None, versions={}), runner.state.with_suffix(".model"))[
        0
    ].table


def test_finished_folds_are_not_trained_again_and_no_job_sees_its_test_answers(runner, tmp_path):
    trained = []

    def fragile(job):
        assert np.isnan(job.corpus.targets[job.fold.test]).all()
        trained.append(job.fold.number)
        if trained == [0, 1]:
            raise KeyboardInterrupt
        return train(job)

    with pytest.raises(KeyboardInterrupt):
        run(replace(runner, train=fragile))
    resumed = run(replace(runner, train=fragile))
    assert trained == [0, 1, 1, 2]
    assert resumed.equals(run(replace(runner, state=tmp_path / "fresh")))


def test_worker_processes_give_the_same_predictions(runner, tmp_path, monkeypatch):
    alone = run(runner)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert alone.equals(run(replace(runner, state=tmp_path / "parallel")))


@pytest.mark.parametrize(
    ("options", "message"), [({"metric": "kl"}, "has no metric 'kl'"), ({"headline": "x"}, "'x' is not among")]
)
def test_an_unknown_metric_or_headline_is_refused(runner, options, message):
    with pytest.raises(EmolibError, match=message):
        run(replace(runner, params=Params(**SLOTS, **options)))


def test_neutral_stands_alone_when_a_method_picks_its_own_labels(workspace, tmp_path):
    corpus = {"reader": "starter", "path": "data/raw/starter", "options": {"kind": "multi"}}
    workspace.set(sources=["starter"], corpora={"c": corpus})
    workspace.build("fetch", "ingest", "preprocess")

    def picks_everything(job):
        for outcome in train(job):
            values = np.random.default_rng(0).random(outcome.values.shape)
            yield replace(outcome, values=values, chosen=np.ones(values.shape))

    inputs = Inputs(*[paths.TOKENS / "c"] * 5)
    table = run(Runner("linear-c", Params(**SLOTS, c=[2]), picks_everything, inputs, tmp_path / "state"))
    labels = table.filter(regex="^chosen_").sum(axis=1)
    assert 0 < table["chosen_neutral"].sum() < len(table)
    assert (labels == 1).equals(table["chosen_neutral"])
