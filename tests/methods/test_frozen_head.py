"""The head on a frozen encoder, with a made-up ready model whose logits are known."""

import numpy as np
import pytest

from emolib.corpus import Task, Tasks
from emolib.methods.encoder.emotion_names import meaning
from emolib.methods.encoder.head import Guess, HeadFitter

EMOTIONS = ("anger", "joy", "sadness")
WIDTH = 30
KNOWN = [(name, np.eye(3 + WIDTH)[i], 0.0) for i, name in enumerate(EMOTIONS)]


@pytest.mark.parametrize(
    ("label", "strongest"),
    [
        *[(name, "joy") for name in ("Happy", "is_joy", "Alegria", "快乐", "3 - happiness", "positive")],
        ("guilt", "remorse"),
        ("no_emotion", "neutral"),
        *[(name, None) for name in ("not happy", "non-angry", "fiction", "7", "", "happy hour")],
    ],
)
def test_what_a_labels_name_means(label, strongest):
    found = meaning(label)
    assert max(found, key=found.get, default=None) == strongest


def accuracy(names, rows, logits_in_vectors=False):
    """The ready model's logits tell the class well. The vectors hardly do, unless the logits are read off them."""
    rng = np.random.default_rng(0)
    classes = np.arange(2000) % 3
    outputs = rng.normal(size=(2000, 3 + WIDTH)).astype(np.float32)
    outputs[:, :6] += np.hstack([3 * np.eye(3)[classes], 0.7 * np.eye(3)[classes]])
    if logits_in_vectors:
        outputs[:, 3:6] = outputs[:, :3]
    tasks = Tasks([Task(kind="single", targets=names)])
    fitter = HeadFitter(tasks, outputs[:rows], WIDTH, Guess.of(tasks, KNOWN, 3 + WIDTH), "macro_f1")
    return (fitter.fit(np.eye(3)[classes[:rows]])(outputs[rows:]).argmax(1) == classes[rows:]).mean()


def test_labels_that_name_emotions_start_from_the_ready_model():
    assert accuracy(("angry", "happy", "sad"), 6) > 0.85 > 0.6 > accuracy(("a", "b", "c"), 6)


def test_enough_rows_overrule_a_name_that_misleads():
    assert accuracy(("happy", "sad", "angry"), 300, logits_in_vectors=True) > 0.9


def test_texts_that_are_all_alike_give_a_constant():
    tasks = Tasks([Task(kind="single", targets=("a", "b"))])
    outputs = np.ones((4, WIDTH), np.float32)
    head = HeadFitter(tasks, outputs, WIDTH, Guess.of(tasks, [], WIDTH), None).fit(np.eye(2)[[0, 0, 0, 1]])
    assert not head.weight.any() and head.bias[0] > head.bias[1]
