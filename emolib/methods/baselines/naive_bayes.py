"""Three ways to turn a multi-label problem into ordinary ones, each solved by Gaussian naive Bayes.

Each takes training features and labels and the features to score. Naive Bayes counts correlated features as separate
evidence, so its probabilities round to 0 or 1 and tie. Dividing its log-likelihoods by the root of the number of
features keeps their order and its own decisions.
"""

import numpy as np
from scipy.special import softmax
from sklearn.naive_bayes import GaussianNB


def binary_relevance(features: np.ndarray, labels: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each label has its own classifier."""
    return np.column_stack([_presence(features, label, new) for label in labels.T])


def classifier_chain(features: np.ndarray, labels: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each classifier also reads the labels before its own: the true ones in training, and then the predicted ones."""
    values = np.zeros((len(new), labels.shape[1]))
    for i, label in enumerate(labels.T):
        values[:, i] = _presence(np.hstack([features, labels[:, :i]]), label, np.hstack([new, values[:, :i] >= 0.5]))
    return values


def label_powerset(features: np.ndarray, labels: np.ndarray, new: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each set of labels in training is a class. It gives each label's probability, and the best set."""
    sets, classes = np.unique(labels, axis=0, return_inverse=True)
    probabilities = _posterior(features, classes, new)
    return probabilities @ sets, sets[probabilities.argmax(1)]


def _presence(features: np.ndarray, label: np.ndarray, new: np.ndarray) -> np.ndarray:
    return _posterior(features, label, new) @ np.unique(label)


def _posterior(features: np.ndarray, classes: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The smoothing keeps a class of one row, or a constant feature, from deciding all."""
    joint = GaussianNB(var_smoothing=1e-3).fit(features, classes).predict_joint_log_proba(new)
    return softmax(joint / np.sqrt(features.shape[1]), axis=1)
