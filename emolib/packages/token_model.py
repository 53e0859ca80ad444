"""A linear model of a text's tokens. It knows rare words that a briefly trained network misses, for one look-up."""

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from torch import nn

from emolib.text.tokens import Tokens

C = 2.0
"""The inverse strength of regularisation."""
PART_SCALE = 3.0
"""A part's own bias is a feature this large, so that it is hardly regularised."""


class TokenHead(nn.Module):
    """Its logits are the sum of the tokens' weights over the square root of their number."""

    def __init__(self, weights: np.ndarray) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(torch.from_numpy(weights))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        length = torch.ones_like(ids, dtype=torch.float32).sum(1, keepdim=True)
        return self.table(ids).sum(1) / length.sqrt()


def fit_token_weights(tokens: Tokens, size: int, labels: np.ndarray, parts: np.ndarray) -> np.ndarray:
    """Return (size, labels) weights for `TokenHead`. Each label is fitted on the rows for which it is not NaN."""
    shares = np.repeat(tokens.lengths**-0.5, tokens.lengths)
    counts = sparse.csr_matrix((shares, tokens.ids.copy(), tokens.offsets.copy()), shape=(len(labels), size))
    counts.sum_duplicates()
    idf = np.log((1 + len(labels)) / (1 + counts.getnnz(0))) + 1
    idf /= np.sqrt(np.mean(idf[tokens.ids] ** 2))  # a row's length is then about 1, as in TF-IDF
    own_bias = PART_SCALE * sparse.csr_matrix(pd.get_dummies(parts, dtype=float).to_numpy())
    features = sparse.hstack([counts @ sparse.diags(idf), own_bias], format="csr")
    weights = np.zeros((size, labels.shape[1]), np.float32)
    for column, gold in enumerate(labels.T):
        known = ~np.isnan(gold)
        if len(np.unique(gold[known] > 0)) == 2:
            model = LogisticRegression(C=C, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0)
            weights[:, column] = model.fit(features[known], gold[known] > 0).coef_[0, :size] * idf
    return weights
