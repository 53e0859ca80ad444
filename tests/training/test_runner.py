from dataclasses import replace

import numpy as np
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.methods.linear.params import Params
from emolib.methods.linear.train import train
from emolib.sources.card import BUNDLED
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs
from emolib.training.runner import Runner

SLOTS = {"method": "linear", "corpus": "c", "lexicon": "none", "features": "none", "targets": "none"}


def starter_runner(state=None, method=train, **entry):
    corpus, _ = ingest(CorpusParams(reader="starter", path=str(BUNDLED / "starter"), **entry))
    inputs = Inputs.of(corpus, Tokenizer())
    return Runner("linear-c", Params(**SLOTS, c=[2]), method, inputs, state)


@pytest.fixture
def runner(tmp_path):
    return starter_runner(tmp_path / "state", split={"folds": 3})


def run(runner):
    return runner.run()[0].table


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
    assert resumed.equals(run(replace(runner, state=None)))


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


def test_neutral_stands_alone_when_a_method_picks_its_own_labels():
    def picks_everything(job):
        for outcome in train(job):
            values = np.random.default_rng(0).random(outcome.values.shape)
            yield replace(outcome, values=values, chosen=np.ones(values.shape))

    table = run(starter_runner(method=picks_everything, options={"kind": "multi"}))
    labels = table.filter(regex="^chosen_").sum(axis=1)
    assert 0 < table["chosen_neutral"].sum() < len(table)
    assert (labels == 1).equals(table["chosen_neutral"])
