"""A network without attention that learns from the encoder: a vector for each token, a convolution, and pooling."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.methods.encoder.fitting import Learner
from emolib.methods.encoder.params import Student
from emolib.nn.backbone import TransformerBackbone
from emolib.nn.encoder import Collator, EncoderNetwork, mean_pool
from emolib.pretrained.tokenizer import SubwordTokenizer

COMPONENTS = 192
"""Each of the teacher's two tables is reduced to this many principal components."""


class StudentBackbone(nn.Module):
    """A token's vector is a learned projection of fixed features, so tokens that training never met have one too."""

    features: torch.Tensor

    def __init__(self, features: torch.Tensor, params: Student) -> None:
        super().__init__()
        self.register_buffer("features", features, persistent=False)
        self.projection: nn.Module = nn.Linear(features.shape[1], params.width)
        self.filters = nn.Linear(3 * params.width, 2 * params.width)
        self.dropout = nn.Dropout(params.dropout)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        shown = 1 if mask is None else mask[..., None]
        tokens = self.dropout(self.projection(F.embedding(ids, self.features))) * shown
        padded = F.pad(tokens, (0, 0, 1, 1))
        states = self.filters(torch.cat([padded[:, :-2], tokens, padded[:, 2:]], 2)).relu() * shown
        return self.dropout(torch.cat([states.amax(1), mean_pool(states, mask), mean_pool(tokens, mask)], 1))

    @torch.no_grad()
    def fold(self) -> None:
        """Work out every token's vector now, once training is over."""
        self.features = self.projection(self.features)
        self.projection = nn.Identity()


def new_student(teacher: Learner, tokenizer: SubwordTokenizer, params: Student, seed: int) -> Learner:
    """A token's features are the teacher's embedding of it, and the teacher's vector for it as a text of its own."""
    transformer = teacher.network.backbone
    assert isinstance(transformer, TransformerBackbone)
    collator = teacher.collator
    vocabulary = Collator(tokenizer.vocabulary_as_texts(), collator.device)
    encoded = teacher.infer(vocabulary.feeding(transformer), np.arange(len(vocabulary.lengths)), vocabulary)
    embedded = transformer.model.get_input_embeddings().weight[: len(encoded)].detach().cpu()
    features = torch.cat([_components(torch.from_numpy(encoded)), _components(embedded)], 1)
    torch.manual_seed(seed)
    backbone = StudentBackbone(features, params).to(collator.device)
    return Learner("student", EncoderNetwork(backbone), collator.feeding(backbone), collator, params.training)


def _components(table: torch.Tensor) -> torch.Tensor:
    """Return the principal components, half whitened, with a mean square of 1."""
    table = table - table.mean(0)
    variances, axes = torch.linalg.eigh(table.T @ table / len(table))
    found = table @ (axes / variances.clamp(min=1e-4 * variances[-1].item()) ** 0.25)[:, -COMPONENTS:]
    return found / found.square().mean().sqrt()
