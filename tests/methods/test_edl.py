from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from torch.nn import functional as F
from torch.testing import assert_close

import emolib
from benchmarks.textbook_cnn import TextbookCnn
from emolib.base.errors import EmolibError
from emolib.corpora.ingest import assemble
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.enhancement.enhance import enhance
from emolib.enhancement.formulas import mwle
from emolib.enhancement.params import TargetParams
from emolib.features.bundle import Features
from emolib.features.word_vectors import WordVectors
from emolib.methods.edl.model import EmotionCnn, multi_task_targets
from emolib.methods.edl.params import EdlConfig, Params
from emolib.methods.edl.train import train
from emolib.methods.edl.tuning import TunedCnn
from emolib.methods.edl.unmixing import unmix, unmixing
from emolib.text.tokenizer import Tokenizer
from emolib.text.tokens import Tokens
from emolib.training.job import Inputs
from emolib.training.runner import Runner


@pytest.mark.parametrize("lengths", [(9, 1, 0, 4, 30, 2), (0, 0), (1,)])
def test_outputs_and_gradients_equal_the_textbook_cnn_s(lengths):
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    tokens = Tokens.of([[str(word) for word in rng.integers(20, size=length)] for length in lengths])
    table = F.pad(torch.randn(len(tokens.words), 12), (0, 0, 0, 1))
    ours = EmotionCnn(12, 4, EdlConfig(maps=7, dropout=0))
    torch.nn.init.normal_(ours.convolution.bias, std=0.3)
    textbook = TextbookCnn(ours, table)

    found = ours(table, tokens, np.arange(len(lengths)))
    expected = textbook(torch.from_numpy(tokens.padded(len(table) - 1, 50)))
    assert_close(found, expected)
    gold = torch.rand(len(lengths), 4).softmax(1)
    for logits in (found, expected):
        F.cross_entropy(logits, gold).backward()
    convolutions = textbook.convolutions
    assert_close(ours.convolution.weight.grad, torch.cat([c.weight.grad[:, 0].transpose(0, 1) for c in convolutions]))
    assert_close(ours.convolution.bias.grad, torch.cat([c.bias.grad for c in convolutions]))
    assert_close(ours.output.weight.grad, textbook.output.weight.grad)


def test_the_mixed_target_gives_the_gradient_of_kl_plus_cross_entropy():
    torch.manual_seed(0)
    logits, wanted, label = torch.randn(5, 3, requires_grad=True), torch.rand(5, 3).softmax(1), torch.randint(3, (5,))
    paper = 0.7 * F.kl_div(logits.log_softmax(1), wanted, reduction="batchmean") + 0.3 * F.cross_entropy(logits, label)
    ours = F.cross_entropy(logits, torch.from_numpy(multi_task_targets(wanted.numpy(), np.eye(3)[label], 0.7)))
    assert_close(torch.autograd.grad(ours, logits), torch.autograd.grad(paper, logits))


def test_trained_vectors_get_the_textbook_gradient_unless_their_word_is_rare():
    torch.manual_seed(0)
    tokens = Tokens.of([list("abcab"), list("ddx"), [], list("cbe"), list("ee")])
    table = F.pad(torch.randn(len(tokens.words), 6), (0, 0, 0, 1))
    tuned = TunedCnn(EmotionCnn(6, 3, EdlConfig(maps=7, dropout=0)), table, tokens)
    textbook = TextbookCnn(tuned.network, table.clone()).requires_grad_()
    rows = np.array([3, 1, 2])
    found = tuned(table, tokens, rows)
    expected = textbook(torch.from_numpy(tokens.take(rows).padded(len(table) - 1, 12)))
    assert_close(found, expected)
    for logits in (found, expected):
        logits.square().sum().backward()
    assert tuned.words == list("abcde")
    frequent = [tokens.words.index(word) for word in tuned.words]
    assert_close(tuned.offsets.weight.grad, F.pad(textbook.embedding.weight.grad[frequent], (0, 0, 1, 0)))


def test_unmixing_takes_away_the_advantage_of_a_label_without_neighbours():
    onehot = np.eye(4)
    mixed = mwle(onehot, ["anger", "disgust", "sadness", "joy"])
    truth = np.array([[0.05, 0.5, 0.05, 0.4]])
    assert (truth @ mixed).argmax() == 3
    np.testing.assert_allclose(unmix(truth @ mixed, unmixing(onehot, mixed)), truth, atol=1e-6)
    assert unmixing(onehot[:1], onehot[:1]) == pytest.approx(np.eye(4))


def runner(**changes):
    """Only trained vectors can tell the labels apart, since the pretrained ones are all alike."""
    texts = {"anger": ["raging", "raged"], "disgust": ["sickens", "sickened"], "joy": ["smiling", "smiles"]}
    labels = list(texts) * 40
    frame = pd.DataFrame({"text": [f"{texts[label][row % 2]} {row}" for row, label in enumerate(labels)]})
    corpus = assemble(Rows.single(frame, labels), SplitParams())
    inputs = Inputs.of(corpus, Tokenizer(numbers=False))
    entry = TargetParams(corpus="c", lexicon="none", enhancers={"onehot": {}, "smoothing": {}, "mwle": {}})
    vectors = WordVectors(dict.fromkeys(["rage", "sicken", "smile"], 0), np.ones((1, 8), np.float16) / 4)
    targets = enhance(corpus, inputs.tokens, None, entry, None)
    inputs = replace(inputs, features=Features(words=vectors), targets=targets)
    settings = {
        "network": {"maps": 8, "dropout": 0, "stem": True},
        "training": {"optimizer": "sgd", "learning_rate": 0.1, "momentum": 0.9, "batch_size": 10, "epochs": 4},
        "tune_vectors": ["onehot", "mwle"],
        "unmix": ["mwle"],
    }
    params = Params(method="edl", corpus="c", lexicon="none", features="c", targets="c", **settings | changes)
    return Runner("e", params, train, inputs)


@pytest.mark.parametrize("headline", ["mwle_tuned", "mwle_unmixed"])
def test_the_further_variants_learn_and_are_saved_as_they_were_scored(headline, tmp_path):
    made = runner(headline=headline)
    predictions, record = made.run(tmp_path)
    assert record.validation["mwle_tuned"] == 1 and record.validation["mwle"] < 0.5
    assert record.rivals["mwle_tuned"] == "onehot_tuned" and record.rivals["smoothing"] == "onehot"
    scored = predictions.variant(headline)
    assert not np.allclose(scored.scores.values, predictions.variant("mwle").scores.values, atol=1e-3)
    rows = made.inputs.corpus.rows
    found = emolib.load(tmp_path).predict(rows["text"].iloc[scored.rows_in(rows["id"])]).filter(regex="^score_")
    np.testing.assert_allclose(found, scored.scores.values, atol=1e-4)


def test_an_enhancer_that_the_targets_lack_is_refused_before_training():
    with pytest.raises(EmolibError, match="names ewlle, which is no enhancer of c"):
        runner(unmix=["ewlle"]).run()
