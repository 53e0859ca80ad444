"""What a larger backbone says of a corpus's rows, for a smaller one to learn from."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

FILE = "scores.safetensors"


@dataclass(frozen=True)
class TeacherScores:
    values: np.ndarray
    """(rows, targets) probabilities. They are NaN for the rows and labels that the teacher was not asked about."""

    @property
    def scored(self) -> np.ndarray:
        return ~np.isnan(self.values).all(1)

    def blend(self, labels: np.ndarray, share: float) -> np.ndarray:
        """Give the teacher that share of each label, and the whole of one that is not known for its row."""
        teacher = np.where(np.isnan(self.values), labels, self.values)
        return np.where(np.isnan(labels), teacher, share * teacher + (1 - share) * labels).astype(np.float32)

    def write(self, folder: Path) -> None:
        save_file({"values": self.values}, folder / FILE)

    @classmethod
    def read(cls, folder: Path) -> TeacherScores:
        return cls(**load_file(folder / FILE))
