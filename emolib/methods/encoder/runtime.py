"""A saved network in ONNX Runtime."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from emolib.base.parallel import cores
from emolib.text.tokens import Tokens

FILE, WEIGHTS = "network.onnx", "network.data"

TOKENS_A_BATCH = 256
"""Small batches stay in the processor's cache."""
_SLOWER = ["SkipLayerNormFusion"]
"""Fused operators that take longer than their parts."""


def session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    options.enable_mem_pattern = False  # it is planned for each shape, and few batches have the same
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER)
    except Exception as error:  # the library's errors share no narrower class
        raise ValueError(f"{path.name}: {error}") from None


class Runtime:
    """Only texts of one length share a batch, so nothing is padded. Each core takes batches of its own."""

    def __init__(self, folder: Path) -> None:
        self.session = session(folder / FILE)

    def __call__(self, tokens: Tokens) -> np.ndarray:
        """(texts, targets) margins."""
        lengths = tokens.lengths
        order = np.argsort(-lengths, kind="stable")
        batches = [
            batch
            for alike in np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1)
            for batch in np.array_split(alike, min(len(alike), -(-lengths[alike].sum() // TOKENS_A_BATCH)))
        ]

        def run(batch: np.ndarray) -> np.ndarray:
            ids = tokens.ids[tokens.offsets[batch, None] + np.arange(lengths[batch[0]])]
            return self.session.run(None, {"ids": ids})[0]

        with ThreadPoolExecutor(cores()) as pool:
            return np.concatenate(list(pool.map(run, batches)))[np.argsort(order)]
