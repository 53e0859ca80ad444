import numpy as np
import pytest
import torch
from scipy import sparse
from scipy.special import logit

from benchmarks.textbook_ensemble import TextbookEncoder
from emolib.corpora.readers.emoint import TASKS
from emolib.corpus import Task, Tasks
from emolib.features.handcrafted import HandcraftedFeatures, Sizes
from emolib.methods.ensemble.encoders import encoder
from emolib.methods.ensemble.networks import NGRAM_GAIN, Projection, fit_scaler
from emolib.methods.ensemble.objectives import ObjectiveLoss, objectives
from emolib.methods.ensemble.params import ENCODERS, MlpConfig, TextNetworkConfig
from emolib.methods.ensemble.ridge import RidgePath
from emolib.workspace import params
from emolib.workspace.add import studies

SCORES = Tasks([Task(kind="regression", targets=("valence", "arousal"), ranges=((1, 9), (-1, 1)))])


@pytest.mark.parametrize("name", ENCODERS)
def test_an_encoder_equals_its_textbook_twin_however_long_the_padding(name):
    torch.manual_seed(0)
    ours = encoder(name, 6, TextNetworkConfig(filters=5, units=4))
    twin = TextbookEncoder(ours)
    lengths = torch.tensor([7, 1, 4, 0])
    padded = torch.randn(4, 12, 6) * (torch.arange(12) < lengths[:, None])[..., None]
    found = ours(padded[:, :7], lengths)
    expected = twin(padded, lengths)
    torch.testing.assert_close(found, expected)
    ((found + expected) * torch.randn(found.shape)).sum().backward()
    for mine, theirs in zip(ours.parameters(), twin.parameters(), strict=True):
        torch.testing.assert_close(mine.grad, theirs.grad)


def test_the_cnn_convolves_halves_and_convolves_again():
    layer = encoder("cnn", 1, TextNetworkConfig(widths=(2,), filters=1))
    for convolution in (*layer.first, *layer.second):
        convolution.load_state_dict({"weight": torch.ones(1, 1, 2), "bias": torch.zeros(1)})
    words = torch.tensor([1.0, 2, -5, 4, 3])  # neighbours sum to 3, -3, -1, 7, 3, which halve to 3, 7, 3
    assert layer(words[None, :, None], torch.tensor([5])).item() == 10


def test_the_gru_trains_in_bfloat16():
    layer = encoder("gru", 6, TextNetworkConfig(filters=5, units=4))
    with torch.autocast("cpu", torch.bfloat16):
        layer(torch.randn(2, 3, 6).bfloat16(), torch.tensor([3, 2])).float().sum().backward()
    assert all(weight.grad.isfinite().all() for weight in layer.parameters())


def test_the_sparse_projection_is_a_dense_layer():
    torch.manual_seed(0)
    ngrams = np.array([[0, 0.6, 0.8], [0, 0, 0], [1, 0, 0]], np.float32)
    dense = np.array([[1, 7], [2, 7], [3, 9]], np.float32)
    sizes = Sizes(ngrams=3, vector=0, scores=2)
    projection = Projection(sizes, MlpConfig()).eval()
    projection.scaler = fit_scaler(dense[:2], sizes)  # where the second column is constant
    weight = torch.nn.init.normal_(projection.ngrams)
    inputs = torch.cat([NGRAM_GAIN * torch.tensor(ngrams) @ weight, torch.tensor([[-1, 0], [1, 0], [3, 0]])], 1)
    rows = np.array([2, 1, 0])
    found = projection(HandcraftedFeatures(sparse.csr_array(ngrams), dense), rows)
    torch.testing.assert_close(found, projection.layer(inputs)[rows])


def test_each_score_is_a_task_but_the_intensities_of_classes_are_one():
    assert [one.columns for one in objectives(SCORES)] == [slice(0, 1), slice(1, 2)]
    assert [one.columns for one in objectives(Tasks(TASKS))] == [slice(0, 4), slice(4, 8)]


def test_one_intensity_output_is_not_told_the_class():
    _, pooled = objectives(Tasks(TASKS), one_intensity=True)
    targets = np.hstack([np.eye(4), np.where(np.eye(4), [0.2, 0.4, 0.6, 0.8], np.nan)])
    np.testing.assert_allclose(pooled.labels(targets), [[0.2], [0.4], [0.6], [0.8]])
    np.testing.assert_allclose(pooled.scores(logit([[0.3], [0.9]])), [[0.3] * 4, [0.9] * 4], rtol=1e-6)
    assert pooled.merit(targets, logit([[0.1], [0.2], [0.3], [0.4]]), "pearson_official") == pytest.approx(1)
    features = HandcraftedFeatures(sparse.csr_array((4, 0)), np.arange(4, dtype=np.float32)[:, None])
    ridge = RidgePath.fit(features, Sizes(0, 0, 1), [pooled], targets, alpha=1e-6)
    np.testing.assert_allclose(ridge.weight[0, 4:], 0.2, atol=1e-3)


def test_scores_come_back_on_their_own_scale():
    targets = np.array([[3, 0.5], [8, -0.5]])
    assert objectives(SCORES)[0].labels(targets).tolist() == [[0.25], [0.875]]
    found = np.hstack([one.scores(logit(one.labels(targets))) for one in objectives(SCORES)])
    np.testing.assert_allclose(found, targets, rtol=1e-6)


def test_a_constant_guess_costs_one_and_a_missing_score_nothing():
    targets = np.array([[3, 0], [7, 0], [np.nan, 0]])
    loss, logits = (
        ObjectiveLoss(objectives(SCORES)[0], targets, torch.device("cpu")),
        torch.zeros(3, 1, requires_grad=True),
    )
    value = loss(logits, np.arange(3))
    value.backward()
    assert (loss.prior.item(), value.item()) == (0, pytest.approx(1))
    assert logits.grad.sign().flatten().tolist() == [1, -1, 0]


def test_without_a_by_hand_lexicon_the_experiment_takes_another_name(workspace):
    (folder := workspace.root / "inputs/sentiment140").mkdir(parents=True)
    (folder / "unigrams-pmilexicon.txt").write_text("snug\t1\t2\t0\n")
    added, found = studies.add("ensemble-fb_va"), params.params()
    assert [s.name for s in added.lacking["ensemble-fb_va"]] == ["nrc_hashtag_sentiment", "nrc_hashtag_emotion"]
    assert list(found.experiments) == ["ensemble-fb_va_fewer_lexicons"]
    assert len(found.lexicons["affect_fewer"].wordlists) == 8 and "sentiment140" in found.wordlists


def test_the_linear_path_gets_the_share_that_validation_earns_it():
    dense = np.random.default_rng(0).normal(5, 2, (400, 1)).astype(np.float32).clip(1, 9)
    features = HandcraftedFeatures(sparse.csr_array((400, 0), dtype=np.float32), dense)
    gold = np.hstack([dense, np.full((400, 1), np.nan)])  # valence is the feature itself, and nobody scored arousal
    ridge = RidgePath.fit(features, Sizes(0, 0, 1), objectives(SCORES), gold, alpha=1e-6)
    mlp = np.hstack([dense + 1, np.zeros((400, 1))])
    weighed = ridge.weighed(mlp, features, objectives(SCORES), gold + 0.25)
    np.testing.assert_allclose(weighed.share, [0.75, 0], atol=1e-3)
    np.testing.assert_allclose(weighed.blend(mlp, features), mlp - [0.75, 0], atol=1e-3)
