"""What folds choose on their validation rows, carried over to the final fit, which trains on those rows too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

ENOUGH_TO_CHOOSE = 100
"""On fewer validation rows a choice would follow their noise, so the default stands."""

Choices = dict[str, list[float]]


@dataclass(frozen=True)
class Tuned:
    """One setting, such as a network's best epoch. In a fold it is found, and in the final fit it is settled."""

    name: str
    found: Choices
    settled: np.ndarray | None
    """The mean of what the folds found. Only the final fit has it."""

    def __call__(self, find: Callable[[], ArrayLike]) -> np.ndarray:
        """Return the setting as a flat array. `find` reads the validation rows, so the final fit never calls it."""
        if self.settled is not None:
            return self.settled
        value = np.ravel(find())
        self.found[self.name] = value.tolist()
        return value


@dataclass(frozen=True)
class Tuning:
    """It holds one job's settings by name."""

    earlier: Sequence[Choices] = ()
    """The final fit is given each fold's choices."""
    found: Choices = field(default_factory=dict)

    def __call__(self, name: str) -> Tuned:
        values = [choices[name] for choices in self.earlier if name in choices]
        return Tuned(name, self.found, np.mean(values, axis=0) if values else None)
