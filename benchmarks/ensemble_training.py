"""Training the ensemble's networks on EmoBank against the textbook versions. Downloads it unless EMOLIB_DATA has it."""

import copy
from collections.abc import Callable

import numpy as np
import torch

from benchmarks.harness import race, record
from benchmarks.ready_made import corpus_and_tokens
from benchmarks.textbook_ensemble import TextbookEncoder
from emolib.methods.ensemble.model import CPU
from emolib.methods.ensemble.networks import TextNetwork, WordInputs
from emolib.methods.ensemble.objectives import ObjectiveLoss, objectives
from emolib.methods.ensemble.params import ENCODERS, NetworkTraining, TextNetworkConfig
from emolib.nn.loop import fit
from emolib.pretrained.device import half_precision

SIZE = 300
ROWS = 2560
METHOD = (
    f"One epoch over {ROWS:,} random rows in batches of 64, through the same loop, optimiser and dense layers, on "
    "frozen 300-wide vectors; the median of three. The textbook versions use float32."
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

    def epoch(network: TextNetwork, count: int, bfloat16: bool = False) -> tuple[Callable[[], object], int]:
        def loss(rows: np.ndarray) -> torch.Tensor:
            return sum(one(logits, rows) for one, logits in zip(losses, network(words, rows), strict=True))

        training = NetworkTraining(device="cpu", epochs=1, cpu_bfloat16=bfloat16)
        return lambda: fit(network, loss, lambda: 0.0, words.lengths[:count], training, seed=0), count

    for name in ENCODERS:
        torch.manual_seed(0)
        ours = TextNetwork(name, SIZE, TextNetworkConfig(), group)
        bucketed = copy.deepcopy(ours)
        bucketed.encoder = TextbookEncoder(ours.encoder)
        rivals = {"emolib, bfloat16": epoch(ours, ROWS, bfloat16=True)} if half_precision(CPU, on_cpu=True) else {}
        rivals |= {
            "emolib, float32": epoch(copy.deepcopy(ours), ROWS),
            "textbook, length-bucketed batches": epoch(bucketed, ROWS),
        }
        title = f"Training the ensemble's {name.upper()} on EmoBank"
        record("ensemble_training", title, "rows a second", race(rivals), METHOD)


if __name__ == "__main__":
    main()
