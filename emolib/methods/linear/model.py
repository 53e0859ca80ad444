"""The saved model: TF-IDF, one weight matrix, and a link function for each task."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, log_expit, softmax

from emolib.corpus import Tasks
from emolib.features.tfidf import Tfidf
from emolib.training.scorer import Scorer, Texts

FILE = "weights.safetensors"


def link(tasks: Tasks, margins: np.ndarray, sharpness: float) -> np.ndarray:
    """Margins as scores. Classes share their one-against-the-rest probabilities, raised to the power `sharpness`."""
    values = np.empty(margins.shape, np.float32)
    for task, span in tasks.spans():
        if task.kind == "regression":
            values[:, span] = np.clip(margins[:, span], *np.transpose(task.ranges))
        elif task.kind == "multi":
            values[:, span] = expit(margins[:, span])
        else:
            values[:, span] = softmax(sharpness * log_expit(margins[:, span]), axis=1)
    return values


@dataclass(frozen=True)
class LinearModel(Scorer):
    tasks: Tasks
    tfidf: Tfidf
    weight: np.ndarray  # (n-grams, targets)
    bias: np.ndarray
    sharpness: float

    def score(self, texts: Texts) -> np.ndarray:
        return link(self.tasks, self.tfidf.transform(texts.tokens) @ self.weight + self.bias, self.sharpness)

    def write(self, folder: Path) -> None:
        self.tfidf.write(folder)
        save_file({"weight": self.weight, "bias": self.bias, "sharpness": np.array([self.sharpness])}, folder / FILE)


def load(folder: Path, tasks: Tasks) -> LinearModel:
    arrays = load_file(folder / FILE)
    return LinearModel(tasks, Tfidf.read(folder), arrays["weight"], arrays["bias"], float(arrays["sharpness"][0]))
