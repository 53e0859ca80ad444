"""The saved model: TF-IDF, one weight matrix, and a link function for each task."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import log_expit

from emolib.corpus import Tasks
from emolib.features.tfidf import Tfidf
from emolib.training.link import task_scores
from emolib.training.scorer import Scorer, Texts

FILE = "weights.safetensors"


def one_against_rest(tasks: Tasks, logits: np.ndarray, sharpness: float) -> np.ndarray:
    """Turn logits into scores. Classes share their own probabilities, raised to the power `sharpness`."""
    scores = np.empty(logits.shape, np.float32)
    for task, span in tasks.spans():
        own = logits[:, span]
        if task.kind in ("single", "distribution"):
            own = sharpness * log_expit(own)
        scores[:, span] = task_scores(task, own)
    return scores


@dataclass(frozen=True)
class LinearModel(Scorer):
    tasks: Tasks
    tfidf: Tfidf
    weight: np.ndarray  # (n-grams, targets)
    bias: np.ndarray
    sharpness: float

    def score(self, texts: Texts) -> np.ndarray:
        logits = self.tfidf.transform(texts.tokens) @ self.weight + self.bias
        return one_against_rest(self.tasks, logits, self.sharpness)

    def write(self, folder: Path) -> None:
        self.tfidf.write(folder)
        save_file({"weight": self.weight, "bias": self.bias, "sharpness": np.array([self.sharpness])}, folder / FILE)


def load(folder: Path, tasks: Tasks) -> LinearModel:
    arrays = load_file(folder / FILE)
    return LinearModel(tasks, Tfidf.read(folder), arrays["weight"], arrays["bias"], float(arrays["sharpness"][0]))
