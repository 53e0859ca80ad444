"""Training the ensemble's networks on EmoBank, against padded batches. Downloads it unless EMOLIB_DATA has it."""

import copy
from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional as F

from benchmarks.harness import race, record
from benchmarks.ready_made import corpus_and_tokens
from emolib.methods.ensemble.model import CPU
from emolib.methods.ensemble.networks import TextNetwork, WordInputs
from emolib.methods.ensemble.objectives import ObjectiveLoss, objectives
from emolib.methods.ensemble.params import ENCODERS, NetworkTraining, TextNetworkConfig
from emolib.nn.loop import fit

SIZE = 300
ROWS = 2560
PADDED_ROWS = 256
METHOD = (
    f"One epoch over {ROWS:,} random rows in batches of 64, in float32, on frozen 300-wide vectors; the median of "
    "three. Both are the same network of torch's own layers in the same loop, so the gain is that of grouping rows by "
    f"length alone. The padded one, whose cost is the same for every row, runs on {PADDED_ROWS} rows."
)


def main() -> None:
    corpus, tokens = corpus_and_tokens("emobank")
    rng = np.random.default_rng(0)
    longest = int(tokens.lengths.max())
    sample = rng.permutation(len(tokens))[:ROWS]
    vectors = rng.normal(0, 0.4, (len(tokens.words), SIZE)).astype(np.float32)
    words = WordInputs.of(vectors, tokens.take(sample), longest, CPU)
    group = objectives(corpus.tasks)
    losses = [ObjectiveLoss(objective, corpus.targets[sample], CPU) for objective in group]

    def epoch(network: TextNetwork, count: int) -> tuple[Callable[[], object], int]:
        def loss(rows: np.ndarray) -> torch.Tensor:
            return sum(one(logits, rows) for one, logits in zip(losses, network(words, rows), strict=True))

        training = NetworkTraining(device="cpu", epochs=1, cpu_bfloat16=False)
        return lambda: fit(network, loss, lambda: 0.0, words.lengths[:count], training, seed=0), count

    def pad(_: torch.nn.Module, inputs: tuple) -> tuple:
        return F.pad(inputs[0], (0, 0, 0, longest - inputs[0].shape[1])), inputs[1]

    for name in ENCODERS:
        torch.manual_seed(0)
        ours = TextNetwork(name, SIZE, TextNetworkConfig(), group)
        padded = copy.deepcopy(ours)
        padded.encoder.register_forward_pre_hook(pad)
        rates = race({"emolib": epoch(ours, ROWS), "padded to the longest text": epoch(padded, PADDED_ROWS)})
        record(
            "ensemble_training", f"Training the ensemble's {name.upper()} on EmoBank", "rows a second", rates, METHOD
        )


if __name__ == "__main__":
    main()
