"""A corpus's image vectors, and the settings that make the same vectors for new images."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emolib.pretrained.images import READ, ImageEncoder, ImageFeatures

VALUES = "features.npy"
STATES = "states.npy"


@dataclass(frozen=True)
class ImageVectors:
    encoder: ImageEncoder
    states: np.ndarray
    """Each row's state says whether its image was read, or why not."""
    values: np.ndarray | None
    """The (rows, width) vectors, in half precision. There are none if no row has a file."""

    @property
    def readable(self) -> ImageFeatures | None:
        """The vectors with their states, or None if no image could be read."""
        if self.values is None or not (self.states == READ).any():
            return None
        return ImageFeatures(self.values, self.states)

    def write(self, folder: Path) -> None:
        self.encoder.write(folder)
        np.save(folder / STATES, self.states)
        if self.values is not None:
            np.save(folder / VALUES, self.values)

    @classmethod
    def read(cls, folder: Path) -> ImageVectors:
        """The values stay on disk, and only the rows that are asked for are read."""
        values = np.load(folder / VALUES, mmap_mode="r") if (folder / VALUES).exists() else None
        return cls(ImageEncoder.read(folder), np.load(folder / STATES), values)
