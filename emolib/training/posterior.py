"""The most probable weights of a model that is linear in them, for every kind of target. This needs no torch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from emolib.corpus import Kind, Tasks

MOST_STEPS = 200


@dataclass(frozen=True)
class Term:
    """Some weights with a normal prior around 0, and what they add to the (rows, targets) logits."""

    forward: Callable[[np.ndarray], np.ndarray]
    backward: Callable[[np.ndarray], np.ndarray]
    """It turns the logits' gradient into the weights'."""
    std: float | np.ndarray
    energy: float | np.ndarray
    """The sum of squares of what each weight multiplies. It only evens out the steps, so that few are needed."""

    @classmethod
    def bias(cls, rows: int, std: float) -> "Term":
        return cls(lambda bias: bias, lambda gradient: gradient.sum(0), std, rows)

    @classmethod
    def dense(cls, features: np.ndarray, std: np.ndarray) -> "Term":
        """Each of the (rows, features) has a weight for each target."""
        return cls(
            lambda weight: features @ weight.astype(features.dtype),
            lambda gradient: features.T @ gradient.astype(features.dtype),
            std,
            np.einsum("rf,rf->f", features, features)[:, None],
        )

    @classmethod
    def scales(cls, logits: np.ndarray, std: float, shared: bool) -> "Term":
        """Each of the (models, rows, targets) logits has a weight: one for each target, or one that all share."""
        axes = (1, 2) if shared else (1,)
        return cls(
            lambda weight: (logits * weight).sum(0),
            lambda gradient: (logits * gradient).sum(axes, keepdims=True),
            std,
            np.square(logits).sum(axes, keepdims=True),
        )


def most_probable(
    tasks: Tasks,
    labels: np.ndarray,
    start: np.ndarray,
    terms: Sequence[Term],
    row_weights: np.ndarray | None = None,
    tolerance: float = 1e-9,
) -> list[np.ndarray]:
    """Return each term's weights, for the logits `start` + all terms. The loss is that of `nn.heads`, summed."""
    shapes = [term.backward(start).shape for term in terms]
    ends = np.cumsum([np.prod(shape) for shape in shapes])[:-1]

    def flat(parts: Sequence[float | np.ndarray]) -> np.ndarray:
        return np.concatenate([np.broadcast_to(part, shape).ravel() for part, shape in zip(parts, shapes, strict=True)])

    def shaped(weights: np.ndarray) -> list[np.ndarray]:
        return [part.reshape(shape) for part, shape in zip(np.split(weights, ends), shapes, strict=True)]

    precision = flat([term.std for term in terms]) ** -2.0
    step = (precision + 0.1 * flat([term.energy for term in terms])) ** -0.5

    def objective(moves: np.ndarray) -> tuple[float, np.ndarray]:
        weights = moves * step
        logits = start + sum(term.forward(part) for term, part in zip(terms, shaped(weights), strict=True))
        value, gradient = loss_and_gradient(tasks, logits, labels, row_weights)
        slope = np.concatenate([term.backward(gradient).ravel() for term in terms]) + precision * weights
        return value + precision @ weights**2 / 2, slope * step

    options = {"maxiter": MOST_STEPS, "ftol": tolerance, "maxcor": 6}
    return shaped(minimize(objective, np.zeros(len(step)), jac=True, method="L-BFGS-B", options=options).x * step)


def loss_and_gradient(
    tasks: Tasks, logits: np.ndarray, labels: np.ndarray, row_weights: np.ndarray | None = None
) -> tuple[float, np.ndarray]:
    """Return the summed loss, and its gradient by the logits. `row_weights` count for the task of labels alone."""
    total = 0.0
    gradient = np.empty(logits.shape)
    for task, span in tasks.spans():
        losses, gradient[:, span] = _task_loss(task.kind, logits[:, span], labels[:, span])
        if row_weights is not None and task.kind != "regression":
            losses = losses * row_weights[:, None]
            gradient[:, span] *= row_weights[:, None]
        total += losses.sum()
    return total, gradient


def _task_loss(kind: Kind, logits: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A label that is NaN is unknown, and adds nothing."""
    known = ~np.isnan(labels)
    labels = np.where(known, labels, 0)
    if kind == "regression":
        errors = (logits - labels) * known
        return errors**2, 2 * errors
    if kind == "multi":
        return (np.logaddexp(0, logits) - labels * logits) * known, (expit(logits) - labels) * known
    shifted = np.where(known, logits, -1e4)
    shifted = shifted - shifted.max(1, keepdims=True)
    odds = np.exp(shifted)
    total = odds.sum(1, keepdims=True)
    return labels * (np.log(total) - shifted), odds / total * labels.sum(1, keepdims=True) - labels
