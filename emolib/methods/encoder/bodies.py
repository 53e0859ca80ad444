"""An encoder's vectors for a corpus's rows, doing what is frozen only once."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from emolib.base.files import digest
from emolib.methods.encoder.network import Batches, Transformer
from emolib.nn.batching import infer
from emolib.pretrained.cache import VectorCache
from emolib.pretrained.hub import HubModel
from emolib.text.tokens import Tokens

Forward = Callable[[np.ndarray], torch.Tensor]
"""From row numbers to a row each."""

MOST_KEPT = 4 * 2**30
"""The bytes of frozen layers' states that are kept between epochs. Rows past that are worked out each time."""


def budget(device: torch.device) -> int:
    """The padded tokens of a batch that is only scored."""
    return 2048 if device.type == "cpu" else 32768


def plain(body: torch.nn.Module, batches: Batches) -> Forward:
    return lambda rows: body(*batches(rows)[:2])


def over_kept_states(body: Transformer, batches: Batches, rows: np.ndarray) -> Forward:
    """Keep what the frozen layers make of `rows` on the device, in half precision."""
    rows = rows[np.cumsum(batches.lengths[rows]) * body.width * 2 <= MOST_KEPT]
    if not body.frozen or not len(rows):
        return plain(body, batches)
    lengths, kept = batches.lengths[rows], np.isin(np.arange(len(batches.lengths)), rows)
    slots = torch.from_numpy(np.cumsum(np.repeat(kept, batches.lengths)) - 1).to(batches.device)
    states = torch.empty(int(lengths.sum()), body.width, dtype=torch.float16, device=batches.device)

    def keep(positions: np.ndarray) -> torch.Tensor:
        ids, mask, places = batches(rows[positions])
        states[slots[places[mask]]] = body.below(ids, mask)[mask].clamp(-6e4, 6e4).half()
        return torch.empty(len(positions), 0)

    def forward(wanted: np.ndarray) -> torch.Tensor:
        ids, mask, places = batches(wanted)
        if not kept[wanted].all():
            return body(ids, mask)
        with body.given(states[slots[places]].float()):
            return body(ids, mask)

    infer(body, keep, lengths, budget(batches.device))
    return forward


def cached(body: Transformer, batches: Batches, tokens: Tokens, source: HubModel, folder: Path | None) -> Forward:
    """A wholly frozen encoder's vectors, kept by content, so that a new version of the data encodes only new rows.

    Only rows of one length share a batch. In half precision, padding would tie a row's vector to its neighbours.
    """
    weights, kind = digest(Path(source.name)) if Path(source.name).is_dir() else "", batches.device.type
    precision = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else torch.float32
    maker = " ".join(
        [source.model_dump_json(), weights, str(precision), digest(Path(__file__).with_name("network.py"))]
    )
    cache, encode = VectorCache(folder and folder / "encoder", maker, np.float32), plain(body, batches)
    keys = [hashlib.blake2b(ids.tobytes()).hexdigest()[:32] for ids in np.split(tokens.ids, tokens.offsets[1:-1])]

    def alike(rows: np.ndarray) -> np.ndarray:
        return infer(body, lambda batch: encode(rows[batch]), batches.lengths[rows], budget(batches.device))

    def new(rows: np.ndarray) -> np.ndarray:
        order = np.argsort(lengths := batches.lengths[rows], kind="stable")
        groups = np.split(rows[order], np.flatnonzero(np.diff(lengths[order])) + 1)
        return np.concatenate([alike(group) for group in groups])[np.argsort(order)]

    on_device = torch.from_numpy(cache.of_texts(keys, batches.lengths, new)).to(batches.device)
    return lambda rows: on_device[rows]
