"""Training edl's CNN on ISEAR against the textbook version. Downloads ISEAR unless EMOLIB_DATA has it."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional as F

from benchmarks.harness import race, record
from benchmarks.textbook_cnn import TextbookCnn
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.methods.edl.model import EmotionCnn
from emolib.methods.edl.params import EdlConfig
from emolib.nn.loop import fit
from emolib.nn.params import Training
from emolib.sources.card import source
from emolib.sources.fetch import fetch

SIZE = 300


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fetch(source("isear"), Path(scratch, "isear"))
        params = CorpusParams(reader="isear", path=f"{scratch}/isear")
        corpus, _ = ingest(params)
    tokens = params.tokenizer(corpus.rows["text"].tolist())
    gold = torch.tensor(corpus.targets, dtype=torch.float32)
    torch.manual_seed(0)
    table = F.pad(torch.randn(len(tokens.words), SIZE) * 0.4, (0, 0, 0, 1))
    ours = EmotionCnn(SIZE, gold.shape[1], EdlConfig())
    textbook = TextbookCnn(ours, table)

    def padded(rows: np.ndarray, longest: int) -> torch.Tensor:
        return textbook(torch.from_numpy(tokens.take(rows).padded(len(table) - 1, longest + max(EdlConfig().widths))))

    def epoch(model: torch.nn.Module, forward: Callable[[np.ndarray], torch.Tensor], count: int) -> tuple:
        def loss(rows: np.ndarray) -> torch.Tensor:
            return F.cross_entropy(forward(rows), gold[rows])

        return lambda: fit(model, loss, lambda: 0.0, lengths[:count], Training(epochs=1), seed=0), count

    lengths = tokens.lengths
    rates = race(
        {
            "emolib": epoch(ours, lambda rows: ours(table, tokens, rows), len(tokens)),
            "Conv2d, length-bucketed batches": epoch(
                textbook, lambda rows: padded(rows, lengths[rows].max()), len(tokens)
            ),
        }
    )
    method = (
        "One epoch in batches of 50 through the same loop and optimiser, on frozen 300-wide vectors; "
        "the median of three."
    )
    record("edl_training", "Training edl's CNN on ISEAR", "rows a second", rates, method)


if __name__ == "__main__":
    main()
