from math import log, nan

import numpy as np
import pytest
import torch

from emolib.corpus import Task, Tasks
from emolib.nn.heads import loss, task_loss
from emolib.nn.scaling import Standardise
from emolib.training.link import Link, prior

SCORE = Task(kind="regression", targets=("valence",), ranges=((1, 9),))


def tasks_of(kind):
    return Tasks([Task(kind=kind, targets=("a", "b", "c")), SCORE])


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("single", -log(1 / 4)), ("multi", -log(1 / 2) - log(1 / 4)), ("regression", 1 + log(3) ** 2)],
)
def test_each_kinds_loss_on_one_row(kind, expected):
    found = task_loss(kind, torch.tensor([[0, log(3)]]), torch.tensor([[1.0, 0]]))
    assert found.item() == pytest.approx(expected)


@pytest.mark.parametrize(("kind", "focal"), [("single", False), ("multi", False), ("multi", True)])
def test_an_unknown_label_counts_for_nothing(kind, focal):
    logits = torch.randn(2, 4, generator=torch.Generator().manual_seed(0), requires_grad=True)
    labels = torch.tensor([[1, 0, nan, nan], [nan, nan, nan, 2]])
    value = loss(tasks_of(kind), logits, labels, focal)
    value.backward()
    assert value.isfinite()
    assert torch.equal(logits.grad != 0, ~labels.isnan())


@pytest.mark.parametrize("kind", ["single", "multi"])
def test_the_prior_scores_the_smoothed_shares_and_the_mean(kind):
    tasks = tasks_of(kind)
    targets = np.array([[1, 0, 0, 2], [1, 0, 0, 6], [0, 1, 0, nan], [nan, nan, nan, nan]])
    link = Link.fit(tasks, targets)
    labels = link.labels(tasks, targets)
    np.testing.assert_array_equal(labels[:, 3], [-1, 1, nan, nan])
    shares = np.array([2.5, 1.5, 0.5]) / (4 if kind == "multi" else 4.5)
    np.testing.assert_allclose(link(tasks, prior(tasks, labels)[None]), [[*shares, 4]], rtol=1e-6)


def test_an_intensity_is_a_label_and_a_score_stays_in_its_range():
    tasks = tasks_of("multi")
    link = Link(means=(0, 0, 0, 5), deviations=(1, 1, 1, 2))
    np.testing.assert_array_equal(link.labels(tasks, np.array([[0.3, 0, nan, 9]])), [[1, 0, nan, 2]])
    assert link(tasks, np.array([[0, 0, 0, 1], [0, 0, 0, 7]]))[:, 3].tolist() == [7, 9]


ROWS = torch.tensor([[0.0, 0, 7], [6, 8, 7]])
NEW = torch.tensor([12.0, 7, 9])


def test_standardising_each_column_only_centres_a_constant_one():
    scaler = Standardise(3)
    scaler.fit(ROWS)
    assert scaler(NEW).tolist() == pytest.approx([3, 0.75, 2])


def test_standardising_the_length_keeps_the_proportions():
    scaler = Standardise(3, one_scale=True)
    scaler.fit_length(ROWS.split(1), length=2)
    assert scaler(NEW).tolist() == pytest.approx([3.6, 1.2, 0.8])
