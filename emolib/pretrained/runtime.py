"""An exported network in ONNX Runtime. This needs neither torch nor transformers."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from emolib.base.parallel import cores
from emolib.pretrained.batching import run_unpadded
from emolib.text.tokens import Tokens

GRAPH = "network.onnx"
WEIGHTS = "network.data"

BATCH_TOKENS = 256
"""Small batches stay in the processor's cache."""
_SLOWER = ["SkipLayerNormFusion"]
"""These fused operators take longer than their parts."""


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it is planned for each shape, and few batches have the same
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER)
    except Exception as error:  # the library's errors share no narrower class
        raise ValueError(f"{path.name}: {error}") from None


class OnnxNetwork:
    """It runs the network that `export` saved in a folder. Each core takes batches of its own."""

    def __init__(self, folder: Path) -> None:
        self.session = open_session(folder / GRAPH)

    def __call__(self, tokens: Tokens) -> np.ndarray:
        """Return the network's output, one row a text."""
        with ThreadPoolExecutor(cores()) as pool:
            return run_unpadded(lambda ids: self.session.run(None, {"ids": ids})[0], tokens, BATCH_TOKENS, pool.map)
