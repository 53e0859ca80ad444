import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance
from sklearn import metrics as sk

from emolib.corpus import Task, Tasks
from emolib.evaluation.significance import paired_p
from emolib.metrics import Scores, measure, tallies

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

cases = given(st.integers(0, 2**31), st.integers(3, 30), st.integers(3, 6))


def task(kind, count, **more):
    return Task(kind=kind, targets=tuple("abcdefg"[:count]), **more)


def agrees(found, expected):
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-6)


@cases
def test_single_label_metrics_are_scikit_learns(seed, rows, labels):
    gold, guess = np.random.default_rng(seed).integers(labels, size=(2, rows))
    eye = np.eye(labels)
    found = measure(Tasks([task("single", labels)]), eye[gold], Scores(eye[guess], eye[guess] > 0))
    precision, recall, f1, _ = sk.precision_recall_fscore_support(gold, guess, average="macro", zero_division=0)
    agrees(found, {"macro_precision": precision, "macro_recall": recall, "macro_f1": f1})
    agrees(found, {f"{mean}_f1": sk.f1_score(gold, guess, average=mean) for mean in ("micro", "weighted")})
    agrees(found, {"accuracy": sk.accuracy_score(gold, guess)})


@cases
def test_multi_label_metrics_are_scikit_learns_with_ties_and_empty_rows(seed, rows, labels):
    rng = np.random.default_rng(seed)
    gold, values = rng.random((rows, labels)) < 0.4, rng.integers(5, size=(rows, labels)) / 4
    chosen = values > 0.5
    found = measure(Tasks([task("multi", labels)]), gold * 0.3, Scores(values, chosen))
    for mean in ("micro", "macro"):
        expected = sk.precision_recall_fscore_support(gold, chosen, average=mean, zero_division=0)[:3]
        agrees(found, dict(zip([f"{mean}_precision", f"{mean}_recall", f"{mean}_f1"], expected, strict=True)))
    expected = {
        "accuracy": sk.accuracy_score(gold, chosen),
        "jaccard": sk.jaccard_score(gold, chosen, average="samples", zero_division=1),
        "hamming_loss": sk.hamming_loss(gold, chosen),
        "average_precision": sk.label_ranking_average_precision_score(gold, values),
        "coverage": sk.coverage_error(gold, values),
        "ranking_loss": sk.label_ranking_loss(gold, values),
        "one_error": np.mean([row.any() and not row[own.argmax()] for row, own in zip(gold, values, strict=True)]),
    }
    agrees(found, expected)


@cases
def test_distribution_distances_are_scipys(seed, rows, labels):
    gold, values = np.random.default_rng(seed).dirichlet(np.full(labels, 2), (2, rows))
    found = measure(Tasks([task("distribution", labels)]), gold, Scores(values, values > 1))
    formulas = {
        "kl": stats.entropy,
        "chebyshev": distance.chebyshev,
        "sorensen": distance.braycurtis,
        "cosine": lambda p, q: 1 - distance.cosine(p, q),
        "intersection": lambda p, q: 1 - distance.cityblock(p, q) / 2,
        "fidelity": lambda p, q: 1 - distance.sqeuclidean(p**0.5, q**0.5) / 2,
    }
    agrees(found, {name: np.mean(list(map(formula, gold, values))) for name, formula in formulas.items()})


@cases
def test_pearson_is_scipys_over_the_rows_with_a_score(seed, rows, _):
    gold, values = np.random.default_rng(seed).normal(1000, 1, (2, rows + 1, 2))
    gold[0, 1] = np.nan
    found = measure(Tasks([task("regression", 2, ranges=[(0, 2000)] * 2)]), gold, Scores(values, values < 0))
    a, b = stats.pearsonr(gold[:, 0], values[:, 0])[0], stats.pearsonr(gold[1:, 1], values[1:, 1])[0]
    agrees(found, {"pearson_a": a, "pearson_b": b, "pearson": (a + b) / 2})
    agrees(found, {"mae_a": sk.mean_absolute_error(gold[:, 0], values[:, 0])})


def test_pearson_of_a_constant_is_undefined():
    values = np.full((7, 1), 0.1, np.float32)
    tasks = Tasks([task("regression", 1, ranges=[(0, 9)])])
    assert np.isnan(measure(tasks, np.arange(7.0)[:, None], Scores(values, values < 0))["pearson"])


def test_the_three_intensity_protocols():
    rng = np.random.default_rng(0)
    (label, guess), truth, values = rng.integers(2, size=(2, 50)), rng.random(50), rng.random((50, 2))
    eye, every = np.eye(2), np.arange(50)
    intensity = Task(kind="regression", targets=("x", "y"), ranges=[(0, 1)] * 2, per_class=True)
    gold = np.hstack([eye[label], np.where(eye[label] > 0, truth[:, None], np.nan)])
    scores = Scores(np.hstack([eye[guess], values]), np.hstack([eye[guess], 0 * values]) > 0)
    predicted, right = values[every, guess], label == guess
    expected = {
        "pearson_official": np.mean([stats.pearsonr(truth[label == c], values[label == c, c])[0] for c in (0, 1)]),
        "pearson_independent": stats.pearsonr(truth, predicted)[0],
        "pearson_dependent": stats.pearsonr(truth[right], predicted[right])[0],
    }
    agrees(measure(Tasks([task("single", 2), intensity]), gold, scores), expected)


def test_weighted_totals_give_the_metrics_of_the_resampled_rows():
    rng = np.random.default_rng(0)
    tasks, gold, values = Tasks([task("multi", 4)]), rng.random((20, 4)) < 0.5, rng.random((20, 4))
    scores, drawn = Scores(values, values > 0.5), rng.integers(20, size=20)
    for tally in tallies(tasks, gold, scores):
        found = tally.metrics(np.bincount(drawn, minlength=20) @ tally.rows)
        agrees(measure(tasks, gold[drawn], scores[drawn]), {name: float(value) for name, value in found.items()})


def test_the_paired_test_is_scipys_and_the_correction_widens_it():
    ours, theirs = np.random.default_rng(0).normal([[0.7], [0.69]], 0.01, (2, 10))
    plain = stats.ttest_rel(ours, theirs)
    assert paired_p(ours, theirs) == pytest.approx(plain.pvalue)
    assert paired_p(ours, theirs, 1 / 9) == pytest.approx(2 * stats.t.sf(abs(plain.statistic) / (1 + 10 / 9) ** 0.5, 9))
    assert paired_p(ours, ours) == 1


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("single", (abs(0.9 + 0.9 - 1) + abs(0.7 - 1)) / 3), ("multi", (abs(1.8 - 1) + abs(0.2 - 1) + 0.3 + 0.3) / 6)],
)
def test_calibration_error_by_hand(kind, expected):
    gold, values = np.array([[1.0, 0], [0, 1], [0, 1]]), np.array([[0.9, 0.1], [0.9, 0.1], [0.3, 0.7]])
    found = measure(Tasks([Task(kind=kind, targets=("a", "b"))]), gold, Scores(values, values > 0.5))
    assert found["calibration_error"] == pytest.approx(expected)
