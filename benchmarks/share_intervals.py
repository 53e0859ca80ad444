"""How often the intervals of `emolib summarize --labelled` hold the true shares, in a seeded simulation.

A made-up model calls too many texts sad in one group, too many angry in another, and never sees fear in a third.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import softmax

from emolib.evaluation.shares.inference import Cells, corrected, counted

ROWS = 20_000
GROUPS = (0.55, 0.3, 0.12, 0.03)
# The columns are anger, fear, joy and sadness; the rows are the groups.
SHARES = np.array([[0.2, 0.05, 0.55, 0.2], [0.3, 0.1, 0.4, 0.2], [0.1, 0.3, 0.5, 0.1], [0.45, 0.05, 0.1, 0.4]])
BIAS = np.array([[0, 0, 0, 1.2], [1.5, 0, 0, 0], [0, -6, 0, 0], [0, 0, 2, 0]])
SKILLS = {"weak": 1.0, "good": 2.5, "nearly perfect": 6.0}


@dataclass(frozen=True)
class Population:
    groups: np.ndarray
    gold: np.ndarray
    scores: np.ndarray

    @classmethod
    def draw(cls, skill: float, rng: np.random.Generator, rows: int = ROWS) -> "Population":
        groups = rng.choice(len(GROUPS), rows, p=GROUPS)
        gold = np.eye(4)[(rng.random((rows, 1)) > SHARES[groups].cumsum(1)[:, :-1]).sum(1)]
        return cls(groups, gold, softmax(skill * gold + BIAS[groups] + rng.normal(size=gold.shape), axis=1))


def trial(population: Population, by_group: bool, checked: int, samples: int, rng: np.random.Generator) -> dict:
    """Return how often the intervals hold the true shares, and their width beside that of the checked rows alone."""
    rows = len(population.groups)
    cells = Cells(population.groups, len(GROUPS)) if by_group else Cells(np.zeros(rows, int), 1)
    truth = cells.means(population.gold)
    held = []
    widths = []
    for _ in range(samples):
        sample = rng.choice(rows, checked, replace=False)
        own = Cells(cells.codes[sample], cells.count)
        found = corrected(population.scores, cells, population.scores[sample], population.gold[sample], own, True)
        alone = counted(population.gold[sample], own)
        held.append((found.low <= truth) & (truth <= found.high))
        widths.append([(found.high - found.low).mean(), (alone.high - alone.low).mean()])
    naive = counted(np.eye(4)[population.scores.argmax(1)], cells)
    width, width_alone = np.mean(widths, axis=0)
    return {
        "held": np.mean(held),
        "held, worst share": np.mean(held, axis=0).min(),
        "width": width,
        "width, checked rows alone": width_alone,
        "held by counting": ((naive.low <= truth) & (truth <= naive.high)).mean(),
    }


def main() -> None:
    rng = np.random.default_rng(0)
    results = []
    for name, skill in SKILLS.items():
        population = Population.draw(skill, rng)
        for checked in (50, 200, 1000):
            for by_group in (False, True):
                found = trial(population, by_group, checked, 500, rng)
                results.append({"model": name, "checked": checked, "by group": by_group, **found})
    print(pd.DataFrame(results).round(3).to_string(index=False))


if __name__ == "__main__":
    main()
