"""The hand-written GRU and the ensemble's convolution against torch's own layers, at the studies' sizes."""

from collections.abc import Callable
from functools import partial

import torch
from torch import nn

from benchmarks.harness import race, record
from benchmarks.textbook_ensemble import TextbookEncoder
from emolib.methods.ensemble.encoders import ConvPoolConvPool
from emolib.methods.ensemble.params import TextNetworkConfig
from emolib.nn.gru import run_gru

TOKENS = 18
REPEATS = 20
METHOD = (
    f"Forward and backward through the layer alone, in float32, with the same weights and rows of {TOKENS} tokens; "
    "the median of nine. A whole epoch gains less."
)


def compare(title: str, rows: int, ours: Callable[[], torch.Tensor], theirs: Callable[[], torch.Tensor]) -> None:
    def steps(forward: Callable[[], torch.Tensor]) -> None:
        for _ in range(REPEATS):
            forward().square().sum().backward()

    rivals = {"emolib": (partial(steps, ours), rows * REPEATS), "torch": (partial(steps, theirs), rows * REPEATS)}
    record("custom_layers", title, "rows a second", race(rivals, rounds=9), METHOD)


def compare_gru(title: str, rows: int, size: int, width: int, trained_inputs: bool) -> None:
    layer = nn.GRU(size, width)
    inputs = torch.randn(TOKENS, rows, size, requires_grad=trained_inputs)
    compare(title, rows, lambda: run_gru(layer, inputs), lambda: layer(inputs)[0])


def main() -> None:
    torch.manual_seed(0)
    compare_gru("HAN's GRU", rows=25, size=364, width=50, trained_inputs=True)
    compare_gru("The ensemble's GRU", rows=64, size=300, width=128, trained_inputs=False)
    ours = ConvPoolConvPool(300, TextNetworkConfig())
    batch = (torch.randn(64, TOKENS, 300), torch.full((64,), TOKENS))
    compare("The ensemble's convolution", 64, partial(ours, *batch), partial(TextbookEncoder(ours), *batch))


if __name__ == "__main__":
    main()
