import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

from benchmarks.diff import textbook_interval
from emolib.evaluation import bootstrap
from emolib.evaluation.paired import gaps, holm
from emolib.metrics import labels, regression
from emolib.metrics.tally import means


def answers(rng, gold, right):
    """A model's classes, right on each row with that chance."""
    return np.where(rng.random(len(gold)) < right, gold, (gold + rng.integers(1, 4, len(gold))) % 4)


def run(gold, guess):
    return [labels.single(np.eye(4, dtype=bool)[gold], np.eye(4, dtype=bool)[guess])]


@pytest.mark.parametrize("rows", [300, 3000], ids=["drawing rows", "drawing kinds of row"])
def test_the_interval_is_that_of_a_loop_over_scikit_learn(rows):
    rng = np.random.default_rng(0)
    gold = rng.integers(4, size=rows)
    old, new = answers(rng, gold, 0.7), answers(rng, gold, 0.6)
    gap = gaps([run(gold, old)], [run(gold, new)], np.arange(rows))["macro_f1"]
    low, high = textbook_interval(gold, old, new, resamples=400)
    assert (gap.low, gap.high) == pytest.approx((low, high), abs=0.1 * (high - low))


def test_the_spread_of_a_mean_and_of_a_correlation_are_the_textbook_ones():
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    y = x + rng.normal(size=2000)
    tallies = [means(mean=x), regression.correlations(["y"], x[:, None], y[:, None])]
    mean, correlation = bootstrap.resample(tallies)
    assert mean["mean"].std() == pytest.approx(x.std() / np.sqrt(2000), rel=0.07)
    assert bootstrap.interval(correlation["pearson"]) == pytest.approx(pearsonr(x, y).confidence_interval(), abs=0.005)


def test_a_row_without_a_document_is_drawn_alone():
    assert bootstrap.units(pd.DataFrame({"document": ["a", "", "a", "", "b"]})).tolist() == [0, 1, 0, 2, 3]


def test_holm_matches_a_worked_example():
    assert holm({"a": 0.01, "b": 0.04, "c": 0.03, "d": 0.005}) == pytest.approx(
        {"d": 0.02, "a": 0.03, "c": 0.06, "b": 0.06}
    )


def false_alarms(trials, rows, experiments=1, documents=None, seeds=1, seed_spread=0.0, agreement=0.0):
    """The share of diffs between equally good models in which any experiment is called significant."""
    rng, alarms = np.random.default_rng(0), 0
    units = np.arange(rows) % (documents or rows)

    def model(gold, common):
        luck = rng.normal(0, 0.15, documents)[units] if documents else 0
        own = (answers(rng, gold, 0.65 + luck + rng.normal(0, seed_spread)) for _ in range(seeds))
        return [run(gold, np.where(rng.random(rows) < agreement, common, guess)) for guess in own]

    for trial in range(trials):
        ps = {}
        for name in range(experiments):
            gold = rng.integers(4, size=rows)
            common = answers(rng, gold, 0.65)
            ps[name] = gaps(model(gold, common), model(gold, common), units, 100, trial)["macro_f1"].p
        alarms += min(holm(ps).values()) < 0.05
    return alarms / trials


@pytest.mark.parametrize(
    "case",
    [
        {"rows": 400},
        {"rows": 100, "agreement": 0.95},
        {"rows": 200, "experiments": 3},
        {"rows": 400, "documents": 12},
        {"rows": 400, "seeds": 3, "seed_spread": 0.05},
    ],
    ids=str,
)
def test_about_one_diff_in_twenty_or_fewer_of_equal_models_is_significant(case):
    assert false_alarms(200, **case) <= 0.08  # 5%, and two standard errors of 200 trials


def test_a_real_drop_is_found_and_identical_models_are_not_apart():
    rng = np.random.default_rng(0)
    gold = rng.integers(4, size=1000)
    old, new = run(gold, answers(rng, gold, 0.7)), run(gold, answers(rng, gold, 0.6))
    drop = gaps([old], [new], np.arange(1000))["accuracy"]
    assert drop.p < 0.001 and drop.low < -0.1 < drop.high < 0
    same = gaps([old, new], [old, new], np.arange(1000))["accuracy"]
    assert (same.change, same.low, same.high, same.p) == (0, 0, 0, 1)
