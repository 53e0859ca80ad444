"""The enhancer `ready`, and the control that it is tested against."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.corpora.ingest import assemble
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.enhancement.enhance import enhance
from emolib.enhancement.params import TargetParams
from emolib.enhancement.ready import Reading
from emolib.methods.recovery.params import Params
from emolib.methods.recovery.train import train
from emolib.ready import catalog
from emolib.stage_table import SECTIONS
from emolib.studies import catalog as studies
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs
from emolib.training.runner import Runner
from emolib.workspace import params, paths
from emolib.workspace.stage import stamps


def corpus_of(labels, **split):
    frame = pd.DataFrame({"text": [f"note {row}" for row in range(len(labels))]})
    return assemble(Rows.single(frame, labels), SplitParams(**split))


def enhanced(corpus, reading, **enhancers):
    entry = TargetParams(corpus="c", lexicon="none", enhancers=enhancers)
    return enhance(corpus, Inputs.of(corpus, Tokenizer()).tokens, None, entry, None, lambda *_: reading)


def test_the_model_s_scores_are_shared_among_the_labels_that_it_has():
    corpus = corpus_of(["Happy", "guilt", "sad"] * 10)
    reading = Reading(["joy", "fear", "sadness"], np.tile([0.36, 0.6, 0.04], (30, 1)), np.zeros((30, 2)))
    values = enhanced(corpus, reading, ready={"lambda": 0.6}).get("ready", 0)
    found = pd.DataFrame(values, np.array(corpus.tasks.targets)[corpus.targets.argmax(1)], corpus.tasks.targets)
    expected = {"happy": [0.9, 0, 0.1], "guilt": [0, 1, 0], "sad": [0.3, 0, 0.7]}
    found = found.rename(index=str.lower, columns=str.lower)[list(expected)]
    for label, shares in expected.items():
        assert found.loc[label].mean().tolist() == pytest.approx(shares, abs=1e-6)
    with pytest.raises(EmolibError, match="at least two labels that its model has"):
        enhanced(corpus_of(["joy", "guilt", "shame"] * 10), reading, ready={})


def test_the_adapted_head_learns_any_labels_but_none_from_the_row_that_it_scores():
    corpus = corpus_of(["guilt", "shame"] * 60, folds=2)
    noise = np.random.default_rng(0).normal(size=(120, 200))

    def accuracy(vectors):
        reading = Reading(["joy", "fear"], np.full((120, 2), 0.5), vectors)
        values = enhanced(corpus, reading, ready={"adapt": True, "lambda": 0}).get("ready", 0)
        return (values.argmax(1) == corpus.targets.argmax(1)).mean()

    assert accuracy(noise[:, :2] + 8 * corpus.targets) == 1
    assert accuracy(noise) < 0.65  # a head that had seen these rows would know them all


def test_the_packaged_model_gives_a_text_s_second_emotion_a_share():
    texts = ["I am terrified, and I miss him so much", "What a wonderful day!", "I cried all night"]
    frame = pd.DataFrame({"text": texts, "label": ["sadness", "joy", "fear"]})
    found = emolib.enhance(frame, "text", "label", enhancer="ready", weight=0.5, temperature=1)
    scores = emolib.load(catalog.ENGLISH).predict(texts)[[f"score_{label}" for label in found]].to_numpy()
    expected = (pd.get_dummies(frame["label"])[found.columns] + scores / scores.sum(1, keepdims=True)) / 2
    np.testing.assert_allclose(found, expected, atol=1e-4)
    with pytest.raises(EmolibError, match="No ready model is named 'emotions-xx'"):
        emolib.enhance(frame, "text", "label", enhancer="ready", model="emotions-xx")


def test_it_is_refused_on_a_corpus_that_its_model_was_trained_on():
    assert {"goemotions", "cbet", "xed", "brighter"} <= studies.trained_on(catalog.ENGLISH)
    document = {"code": "emolib", "sources": ["cbet"], **{section: {} for section in SECTIONS[1:]}}
    document["corpora"]["tweets"] = {"reader": "cbet", "path": "data/raw/cbet"}
    document["targets"]["t"] = {"corpus": "tweets", "lexicon": "none", "enhancers": {"ready": {}}}
    with pytest.raises(EmolibError, match="emotions-en was trained on tweets"):
        params.check(document)


def test_new_weights_change_the_stamps_of_the_targets_that_read_them_and_no_other(workspace, tmp_path, monkeypatch):
    card = tmp_path / "ready" / catalog.ENGLISH / "model.json"
    write_json(card, {"files": {"network.data": "old"}})
    monkeypatch.setattr(catalog, "FOLDER", tmp_path / "ready")
    workspace.set(
        corpora={"c": {"reader": "starter", "path": "data/raw/none"}},
        targets={name: {"corpus": "c", "lexicon": "none", "enhancers": {name: {}}} for name in ("ready", "onehot")},
    )
    stamps.write()
    write_json(card, {"files": {"network.data": "new"}})
    assert [name for name in read_json(paths.STAMPS)["teacher"] if not stamps.holds(f"teacher.{name}")] == ["ready"]


def test_an_enhancer_is_tested_against_the_control_that_is_best_on_validation():
    single = corpus_of(["joy", "fear", "anger"] * 20)
    task = single.tasks[0].model_copy(update={"kind": "distribution"})
    meta = single.meta.model_copy(update={"tasks": (task,)})
    corpus = replace(single, targets=0.7 * single.targets + 0.1, meta=meta)
    experiment = Params(method="recovery", corpus="c", lexicon="none", features="none", targets="c", headline="mwle")

    def rivals(**enhancers):
        inputs = replace(Inputs.of(corpus, Tokenizer()), targets=enhanced(corpus, None, **enhancers))
        return Runner("e", experiment, train, inputs).run()[1].rivals

    assert rivals(onehot={}, smoothing={}, mwle={}) == {"smoothing": "onehot", "mwle": "smoothing"}
    assert rivals(onehot={}, mwle={}) == {"mwle": "onehot"}
