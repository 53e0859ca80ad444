"""What `evaluate` computes, held to scikit-learn, SciPy and hand-worked cases."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from emolib.corpus import Corpus, Meta, Task
from emolib.evaluation.breakdown import break_down
from emolib.metrics import Scores
from emolib.training.predictions import Predictions


def answers(made, variant="full", seed=0):
    table = made.predictions.variant(variant).table
    part = Predictions(table[table["seed"] == seed])
    return made.corpus.targets[part.rows_in(made.corpus.rows["id"])], part.scores


def cells(exhibit):
    return np.array([row[1:] for row in exhibit.rows], float)


def by_hand(task, gold, values, chosen):
    rows = pd.DataFrame({"id": list("abcdef")[: len(gold)], "text": "some text"})
    scores = Scores(np.array(values, np.float32), np.array(chosen, bool))
    corpus = Corpus(rows, np.array(gold, float), Meta(tasks=(task,)))
    return break_down(corpus, Predictions.of("v", 0, 0, rows["id"], task.targets, scores))[0]


def test_a_single_label_breakdown_pools_the_folds_of_the_first_seed(make):
    made = make(folds=3, seeds=2)
    gold, scores = answers(made)
    (found,) = made.evaluate().breakdowns
    pair = gold.argmax(1), scores.values.argmax(1)
    assert len(gold) == 200
    np.testing.assert_array_equal(cells(found.confusions[0]), metrics.confusion_matrix(*pair))
    *figures, support = metrics.precision_recall_fscore_support(*pair)
    np.testing.assert_allclose(cells(found.targets), np.column_stack([support, *figures]), atol=1e-6)
    confidence = np.sort(scores.values.max(1)[pair[0] != pair[1]])[::-1]
    np.testing.assert_allclose([max(error.predicted.values()) for error in found.errors], confidence[:10], atol=1e-6)
    assert all(error.gold.keys().isdisjoint(error.predicted) for error in found.errors)


def test_several_labels_are_confused_only_where_one_is_missed_or_wrongly_chosen():
    gold = [[1, 1], [1, 0], [0, 0], [0, 0.4], [0, 0]]
    values = np.array([[0.9, 0.4], [0.1, 0.9], [0.7, 0.1], [0.1, 0.8], [0.1, 0.1]])
    found = by_hand(Task(kind="multi", targets=("x", "y")), gold, values, values > 0.5)
    assert found.confusions[0].rows == [["x", 1, 1, 0], ["y", 0, 1, 1], ["(nothing)", 1, 0, 0]]
    assert [(error.id, list(error.gold), list(error.predicted)) for error in found.errors] == [
        ("b", ["x"], ["y"]),
        ("c", [], ["x"]),
        ("a", ["x", "y"], ["x"]),
    ]


def test_a_distribution_whose_top_labels_tie_counts_either_as_right():
    gold, values = [[0.5, 0.5], [0.9, 0.1]], [[0.4, 0.6], [0.2, 0.8]]
    found = by_hand(Task(kind="distribution", targets=("x", "y")), gold, values, [[0, 1], [0, 1]])
    assert found.confusions[0].rows == [["x", 0, 1], ["y", 0, 1]]
    assert (found.errors[0].gold, found.errors[0].predicted) == ({"x": 0.9}, {"y": 0.8})


def test_errors_in_scores_are_measured_against_each_range_and_skip_missing_answers():
    task = Task(kind="regression", targets=("narrow", "wide"), ranges=((0, 1), (0, 100)))
    found = by_hand(task, [[0.5, 50], [0.9, np.nan], [0.5, 20]], [[0.5, 60], [0.25, 0], [0.5, 20]], np.zeros((3, 2)))
    assert [error.id for error in found.errors] == ["b", "a"]
    assert found.errors[0].predicted == {"narrow": 0.25}
    assert [cells(matrix).sum() for matrix in found.confusions] == [3, 2]


def test_each_score_has_its_own_error_and_correlation(make):
    made = make(kind="mixed")
    gold, scores = answers(made)
    known = ~np.isnan(gold[:, 4])
    pair = gold[known, 4], scores.values[known, 4]
    expected = [known.sum(), metrics.mean_absolute_error(*pair), stats.pearsonr(*pair)[0]]
    np.testing.assert_allclose(cells(made.evaluate().breakdowns[1].targets)[1], expected, atol=1e-5)


def test_rivals_are_tested_on_the_headline_metric_accuracy_and_each_correlation(make):
    made = make(kind="mixed", noise={"full": 0.5, "plain": 0.6}, seeds=4, rivals={"full": "plain"})
    found = made.evaluate().metrics

    def accuracies(variant):
        runs = (answers(made, variant, seed) for seed in range(4))
        return [metrics.accuracy_score(gold[:, :3].argmax(1), scores.values[:, :3].argmax(1)) for gold, scores in runs]

    assert found["full"]["accuracy_p"] == pytest.approx(stats.ttest_rel(*map(accuracies, found)).pvalue, abs=1e-6)
    assert found["plain"]["accuracy_sd"] == pytest.approx(np.std(accuracies("plain"), ddof=1), abs=1e-6)
    tested = {name.removesuffix("_p") for name in found["full"] if name.endswith("_p")}
    assert tested == {"macro_f1", "accuracy", "pearson", "pearson_valence", "pearson_arousal"}
    assert not [name for name in found["plain"] if name.endswith("_p")]


def test_shared_training_rows_make_the_corrected_p_larger(make):
    found = make(noise={"full": 0.4, "plain": 0.7}, folds=5, rivals={"full": "plain"}).evaluate().metrics["full"]
    t, corrected = (stats.t.isf(found[name] / 2, 4) for name in ("macro_f1_p", "macro_f1_p_corrected"))
    assert t / corrected == pytest.approx(np.sqrt((1 / 5 + 1 / 4) / (1 / 5)), rel=1e-3)


@pytest.mark.parametrize(("folds", "widening"), [(None, 1), (4, 1.25)])
def test_an_interval_of_accuracy_is_the_binomial_one_widened_for_cross_validation(make, folds, widening):
    found = make(rows=3000, folds=folds).evaluate()
    accuracy = found.metrics["full"]["accuracy"]
    half = widening * 1.96 * np.sqrt(accuracy * (1 - accuracy) / found.test_rows)
    assert found.intervals["full"]["accuracy"] == pytest.approx((accuracy - half, accuracy + half), abs=0.15 * half)


def test_documents_that_are_right_or_wrong_whole_widen_the_interval(make):
    made = make(rows=3000, document_size=10, noise={"full": 0})
    table = made.predictions.table
    documents = made.corpus.rows["document"].iloc[made.predictions.rows_in(made.corpus.rows["id"])]
    wrong, chosen = pd.factorize(documents)[0] % 2 == 0, list(table.filter(regex="^chosen_"))
    table.loc[wrong, chosen] = np.roll(table.loc[wrong, chosen], 1, axis=1)
    low, high = made.evaluate().intervals["full"]["accuracy"]
    assert high - low == pytest.approx(2 * 1.96 * np.sqrt(0.25 / documents.nunique()), rel=0.15)


def test_the_time_that_training_took_changes_nothing(make):
    assert make(seconds=1).evaluate() == make(seconds=2).evaluate()
