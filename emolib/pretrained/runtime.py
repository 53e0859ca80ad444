"""An exported network in ONNX Runtime. This needs neither torch nor transformers."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from emolib.base.device import requested
from emolib.base.parallel import cores
from emolib.pretrained.batching import run_unpadded
from emolib.text.tokens import Tokens

GRAPH = "network.onnx"
WEIGHTS = "network.data"

BATCH_TOKENS = 256
"""Small batches stay in the processor's cache."""
GPU_BATCH_TOKENS = 16384
CUDA = "CUDAExecutionProvider"
"""The package onnxruntime-gpu has it."""
_SLOWER = ["SkipLayerNormFusion"]
"""These fused operators take longer than their parts."""


def _gpu_for(path: Path) -> int | None:
    """Return the number of the CUDA device for a graph, or None for the processor, which 8-bit graphs are made for."""
    kind, _, number = requested().partition(":")
    if kind not in ("auto", "cuda") or CUDA not in onnxruntime.get_available_providers():
        return None
    return None if b"MatMulInteger" in path.read_bytes() else int(number or 0)


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it is planned for each shape, and few batches have the same
    providers: list = ["CPUExecutionProvider"]
    if (gpu := _gpu_for(path)) is not None:
        onnxruntime.preload_dlls()
        providers.insert(0, (CUDA, {"device_id": gpu, "use_tf32": 0}))
    try:
        return onnxruntime.InferenceSession(path, options, providers, disabled_optimizers=_SLOWER)
    except Exception as error:  # the library's errors share no narrower class
        raise ValueError(f"{path.name}: {error}") from None


class Encoded(NamedTuple):
    logits: np.ndarray  # (texts, outputs)
    vectors: np.ndarray  # (texts, width)


class OnnxNetwork:
    """It runs the network that `export` saved in a folder. Each core takes batches of its own."""

    def __init__(self, folder: Path) -> None:
        self.session = open_session(folder / GRAPH)

    def __call__(self, tokens: Tokens) -> np.ndarray:
        """Return the network's first output, its logits, one row a text."""
        return self._run(tokens, self.session.get_outputs()[:1])

    def with_vectors(self, tokens: Tokens) -> Encoded:
        """Return both outputs of a network that `save_compact` saved."""
        return self.split(self._run(tokens, self.session.get_outputs()))

    def split(self, joined: np.ndarray) -> Encoded:
        """Part rows that hold the logits and then the vector."""
        logits, vectors = np.hsplit(joined, [self.session.get_outputs()[0].shape[1]])
        return Encoded(logits, vectors)

    def _run(self, tokens: Tokens, outputs: list[onnxruntime.NodeArg]) -> np.ndarray:
        names = [output.name for output in outputs]
        batch_tokens = GPU_BATCH_TOKENS if CUDA in self.session.get_providers() else BATCH_TOKENS
        with ThreadPoolExecutor(cores()) as pool:
            return run_unpadded(
                lambda ids: np.hstack(self.session.run(names, {"ids": ids})), tokens, batch_tokens, pool.map
            )
