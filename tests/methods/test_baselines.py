from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB

from emolib.features.word_vectors import WordVectors
from emolib.methods.baselines import naive_bayes
from emolib.methods.baselines.base import BaselineConfig, Examples
from emolib.methods.baselines.model import NETWORKS
from emolib.methods.baselines.params import BaselineNetworkConfig
from emolib.text.tokens import Tokens


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(naive_bayes.binary_relevance, MultiOutputClassifier), (naive_bayes.classifier_chain, ClassifierChain)],
)
def test_naive_bayes_decides_as_scikit_learn_does(ours, theirs):
    rng = np.random.default_rng(0)
    features = rng.normal(size=(120, 6))
    labels = features[:80, :3] + features[:80, 3:4] + rng.normal(size=(80, 3)) > 0
    expected = theirs(GaussianNB(var_smoothing=1e-3)).fit(features[:80], labels).predict(features[80:])
    np.testing.assert_array_equal(ours(features[:80], labels, features[80:]) >= 0.5, expected)


def untrained(variant, lengths):
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    network = BaselineNetworkConfig(learned_width=2, dpcnn_maps=5, han_width=4, sgm_width=6, sgm_beam=16)
    config = BaselineConfig(variant=variant, network=network, labels=3, sentence_size=2, word_size=4, vocabulary=("1",))
    tokens = Tokens.of([[str(word) for word in rng.integers(9, size=length)] for length in lengths])
    vectors = WordVectors({str(word): word for word in range(9)}, rng.normal(size=(9, 4)))
    examples = Examples.of(config, pd.DataFrame(index=range(len(lengths))), tokens, vectors, torch.empty(0))
    return NETWORKS[variant](config).eval(), examples


@pytest.mark.parametrize("variant", ["dpcnn", "han", "sgm", "datn", "sgm_ifc"])
def test_padding_changes_no_score(variant):
    network, examples = untrained(variant, (0, 1, 2, 5, 8, 40))
    alone = [network.predict(examples, np.array([row]))[0][0] for row in range(6)]
    np.testing.assert_allclose(network.predict(examples, np.arange(6))[0], alone, atol=1e-5)


def test_an_emoji_without_a_vector_takes_that_of_its_name():
    sizes = {"labels": 2, "sentence_size": 2, "word_size": 4}
    config = BaselineConfig(variant="dpcnn", network=BaselineNetworkConfig(), vocabulary=(), name_emoji=True, **sizes)
    vectors = WordVectors({"crying": 0, "smiling": 1, "fire": 2, "🔥": 3}, np.eye(4))
    tokens = Tokens.of([["😭", "😍", "🔥", "blorp"]])
    examples = Examples.of(config, pd.DataFrame(index=[0]), tokens, vectors, torch.empty(0))
    assert examples.pretrained[:4].tolist() == [[2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 2], [0, 0, 0, 0]]


def test_a_wide_beam_finds_the_likeliest_sequence_of_labels():
    network, examples = untrained("sgm", (3,) * 8)
    with torch.no_grad():
        for weight in network.parameters():
            weight *= 4
        network.output[-1].bias[-1] -= 2
    chosen = network.predict(examples, np.arange(8))[1]

    def cost(row, order, count):
        network.order = torch.tensor(order)
        return network.loss(examples, np.array([row]), torch.eye(3)[list(order[:count])].sum(0, keepdim=True)).item()

    for row in range(8):
        order, count = min(((o, n) for o in permutations(range(3)) for n in range(4)), key=lambda c: cost(row, *c))
        assert np.flatnonzero(chosen[row]).tolist() == sorted(order[:count])
    assert chosen.sum() > 4


def test_the_layer_of_sgm_ifc_starts_from_how_often_labels_come_together():
    network, examples = untrained("sgm_ifc", (3,) * 4)
    network.prepare(examples, np.arange(4), torch.tensor([[1.0, 1, 0], [1, 0, 0], [1, 0, 0], [1, 0, 0]]))
    expected = [[1, 0.25, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    assert network.output[-1](torch.eye(4)).tolist() == expected


def test_sentiment_trains_only_the_shared_half_of_datn():
    network, examples = untrained("datn", (3, 1, 5))

    def gradients(polarity):
        loss = network.loss(replace(examples, polarity=torch.tensor(polarity)), np.arange(3), torch.eye(3))
        return torch.autograd.grad(loss, [network.shared.key.weight, network.specific.key.weight])

    shared, specific = map(torch.equal, gradients([1, 1, 0]), gradients([-1, 0, 1]))
    assert specific and not shared
