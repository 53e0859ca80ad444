"""A Hugging Face encoder under the frozen head. It reads in torch, and is exported with the head as its last layer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from emolib.methods.encoder.export import Exporter
from emolib.methods.encoder.exportable import refuse_unexportable
from emolib.methods.encoder.outcomes import Exported
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import Probe
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.nn.backbone import TransformerBackbone
from emolib.nn.encoder import EncoderNetwork
from emolib.pretrained.device import mixed_precision, resolve
from emolib.pretrained.texts import FrozenEncoder
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.text.tokens import Tokens
from emolib.training.job import Job


@dataclass(frozen=True)
class HubEncoded:
    encoder: FrozenEncoder
    tokenizer: SubwordTokenizer
    tokens: Tokens
    outputs: np.ndarray

    @classmethod
    def of(cls, job: Job[Params]) -> HubEncoded:
        params = job.params
        source = params.pretrained(job.corpus.meta.language)
        device = resolve(params.training.device)
        tokenizer = SubwordTokenizer.from_pretrained(source, params.max_tokens, params.name_emoji)
        tokens = tokenizer(job.corpus.rows["text"].tolist())
        encoder = FrozenEncoder(source, device, attention="eager" if device.type == "cpu" else None)
        refuse_unexportable(job, encoder)
        with mixed_precision(device, params.training.cpu_bfloat16):
            return cls(encoder, tokenizer, tokens, encoder.cached(tokens, job.cache))

    @property
    def width(self) -> int:
        return self.outputs.shape[1]

    def emotions(self) -> list[tuple[str, np.ndarray, float]]:
        return []

    def export(self, stacking: Stacking, head: Probe, logits: np.ndarray, folder: Path | None) -> Exported:
        exporter = Exporter(stacking, self.tokenizer, self.tokens)
        if folder is None:
            return exporter.unsaved(logits)
        layer = torch.nn.Linear(*head.weight.shape)
        layer.load_state_dict({"weight": torch.from_numpy(head.weight.T), "bias": torch.from_numpy(head.bias)})
        network = EncoderNetwork(TransformerBackbone(self.encoder.model, 0, False), layer)
        exported = exporter.save(network, lambda rows: head(self.outputs[rows]), folder)
        # A nested fold's validation rows keep the logits of the heads that never saw them.
        return replace(exported, logits=logits) if stacking.job.fold.nested else exported
