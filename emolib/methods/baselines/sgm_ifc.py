"""SGM-IFC (Liao et al. 2020): SGM with a convolution before its encoder, and a layer from labels to labels."""

import numpy as np
import torch
from torch import nn

from emolib.methods.baselines.base import BaselineConfig, Examples
from emolib.methods.baselines.dpcnn import MaskedConvolution
from emolib.methods.baselines.sgm import Sgm
from emolib.nn.pooling import length_mask


class SgmIfc(Sgm):
    def __init__(self, config: BaselineConfig) -> None:
        maps = config.network.sgm_ifc_maps
        super().__init__(config, local_size=maps)
        self.convolution = MaskedConvolution(self.embedding.size, maps)
        self.output.append(nn.Linear(self.stop + 1, self.stop + 1, bias=False))

    def prepare(self, examples: Examples, rows: np.ndarray, labels: torch.Tensor) -> None:
        """The weight from label i to label j starts as the share of i's rows that have j. Stopping stands apart."""
        super().prepare(examples, rows, labels)
        weight = torch.eye(self.stop + 1, device=labels.device)
        weight[:-1, :-1] = labels.T @ labels / labels.sum(0).clamp(min=1)  # (to, from)
        self.output[-1].load_state_dict({"weight": weight.fill_diagonal_(1)})

    def words(self, examples: Examples, rows: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word vector has the convolution's features of its neighbourhood beside it."""
        vectors, lengths = super().words(examples, rows)
        local = self.convolution.over(vectors, length_mask(lengths, vectors.shape[1])[..., None]).relu()
        return torch.cat([vectors, local], 2), lengths
