"""A linear path from the hand-crafted vector to each score, blended with the MLP's score. This is not in the paper.

The MLP learns from rows that its three networks have already fitted, so it trusts them too much and makes little of
the features. Ridge regression reads the features alone, and the validation rows say how far to trust each of the two.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy import sparse

from emolib.features.handcrafted import HandcraftedFeatures, Sizes
from emolib.methods.ensemble.networks import fit_scaler
from emolib.methods.ensemble.objectives import Objective

FILE = "ridge.safetensors"
DENSE_GAIN = 0.1
"""Brings the standardised columns together to about the length of a block of TF-IDF."""


@dataclass(frozen=True)
class RidgePath:
    weight: np.ndarray  # (n-grams + dense columns, targets)
    bias: np.ndarray
    ranges: np.ndarray  # (2, targets)
    share: np.ndarray
    """This path has this share of each target's score."""

    @classmethod
    def fit(
        cls,
        features: HandcraftedFeatures,
        sizes: Sizes,
        regressions: list[Objective],
        targets: np.ndarray,
        alpha: float,
    ) -> RidgePath:
        """Fit on training rows. Its shares are 0 until `weighed`."""
        from sklearn.linear_model import Ridge

        scaler = fit_scaler(features.dense, sizes)
        mean = scaler.mean.numpy()
        scale = scaler.scale.numpy() * DENSE_GAIN
        rows = sparse.hstack([features.ngrams, (features.dense - mean) * scale], format="csr", dtype=np.float32)
        weight = np.zeros((rows.shape[1], targets.shape[1]), np.float32)
        bias = np.zeros(targets.shape[1])
        ranges = np.zeros((2, targets.shape[1]))
        for objective in regressions:
            ranges[:, objective.columns] = np.transpose(objective.task.ranges)
            gold = objective.gold(targets)
            for values, columns in zip(gold.T, np.split(np.r_[objective.columns], gold.shape[1]), strict=True):
                known = ~np.isnan(values)
                if known.any():
                    ridge = Ridge(alpha, solver="sparse_cg", tol=1e-3).fit(rows[known], values[known])
                    weight[:, columns] = ridge.coef_[:, None]
                    bias[columns] = ridge.intercept_
        weight[sizes.ngrams :] *= scale[:, None]  # so that it reads the features as they come
        return cls(weight, bias - mean @ weight[sizes.ngrams :], ranges, np.zeros(targets.shape[1]))

    def weighed(
        self, scores: np.ndarray, features: HandcraftedFeatures, regressions: list[Objective], targets: np.ndarray
    ) -> RidgePath:
        """Give each objective the share from 0 to 1 that has the least squared error on these rows."""
        known = ~np.isnan(targets)
        share = self.share.copy()
        steps = known * (self._scores(features) - scores)
        errors = np.nan_to_num(targets - scores)
        for objective in regressions:
            step = steps[:, objective.columns]
            error = errors[:, objective.columns]
            share[objective.columns] = np.clip((step * error).sum() / ((step * step).sum() or 1), 0, 1)
        return replace(self, share=share)

    def blend(self, scores: np.ndarray, features: HandcraftedFeatures) -> np.ndarray:
        return scores + self.share * (self._scores(features) - scores)

    def _scores(self, features: HandcraftedFeatures) -> np.ndarray:
        ngrams, dense = np.split(self.weight, [features.ngrams.shape[1]])
        return np.clip(features.ngrams @ ngrams + features.dense @ dense + self.bias, *self.ranges)

    def write(self, folder: Path) -> None:
        save_file(vars(self), folder / FILE)

    @classmethod
    def read(cls, folder: Path) -> RidgePath | None:
        return cls(**load_file(folder / FILE)) if (folder / FILE).is_file() else None
