import numpy as np
import pytest

from emolib.corpus import Task, Tasks
from emolib.training.decision import Decision

PLAIN = Tasks([Task(kind="multi", targets=("joy", "fear"))])


def test_neutral_is_chosen_only_on_top_and_then_alone():
    tasks = Tasks([Task(kind="multi", targets=("joy", "fear", "neutral"), neutral="neutral")])
    values = np.array([[0.6, 0.7, 0.8], [0.9, 0.6, 0.8], [0.1, 0.3, 0.2]])
    assert Decision()(tasks, values).chosen.tolist() == [[0, 0, 1], [1, 1, 0], [0, 1, 0]]


def test_without_a_neutral_label_a_row_may_have_none():
    assert Decision()(PLAIN, np.array([[0.2, 0.4], [0.5, 0.9]])).chosen.tolist() == [[0, 0], [1, 1]]


def test_thresholds_are_fitted_to_the_headline_metric():
    gold = np.random.default_rng(0).random((200, 2)) < 0.3
    values = np.where(gold, [0.22, 0.9], [0.1, 0.6])
    assert np.array_equal(Decision.fit(PLAIN, gold, values, "macro_f1")(PLAIN, values).chosen, gold)
    assert len(Decision.fit(PLAIN, gold, values, "micro_f1").thresholds) == 1


@pytest.mark.parametrize(
    "name",
    ["neutral", "Neutral", "NO_EMOTION", "no emotion", "none", "is_neutral", "neutre", "neutro", "中性", "无情绪"],
)
def test_a_neutral_label_stands_alone_even_if_raters_combined_it(name):
    tasks = Tasks([Task(kind="multi", targets=("joy", "fear", name))])
    values = np.array([[0.6, 0.1, 0.8], [0.9, 0.6, 0.8], [0.1, 0.3, 0.2], [0.1, 0.1, 0.7]])
    assert Decision()(tasks, values).chosen.tolist() == [[0, 0, 1], [1, 1, 0], [0, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize("name", ["nervousness", "neugier", "other", "not neutral", "no hope", "无奈"])
def test_other_labels_go_together(name):
    tasks = Tasks([Task(kind="multi", targets=("joy", name))])
    assert Decision()(tasks, np.array([[0.6, 0.8]])).chosen.all()
