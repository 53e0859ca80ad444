"""Training MEDA against the textbook version, on random inputs with the shapes of Ren-CECps."""

import numpy as np
import pandas as pd
import torch

from benchmarks.harness import race, record
from benchmarks.textbook_meda import TextbookMeda
from emolib.methods.meda.inputs import EMO_PAD, EmotionWords, Sentences
from emolib.methods.meda.network import Meda
from emolib.methods.meda.params import MedaConfig, MedaTraining
from emolib.nn.context import RUN, fit_in_runs
from emolib.nn.losses import multi_label_focal_loss
from emolib.pretrained.device import half_precision

ROWS = 2048
CHANNELS = 9
GENERAL = 1536
WORD = 308
DOCUMENT = 23
MEAN_WORDS = 6.0


def sample(config: MedaConfig) -> Sentences:
    rng = np.random.default_rng(0)
    counts = rng.negative_binomial(3, 3 / (3 + MEAN_WORDS), ROWS)
    grid = np.where(np.arange(config.slots) < counts[:, None], rng.integers(1, 5000, (ROWS, config.slots)), EMO_PAD)
    words = EmotionWords(rng.normal(0, 0.06, (5000, WORD)).astype(np.float32), grid)
    rows = pd.DataFrame({"document": (np.arange(ROWS) // DOCUMENT).astype(str)})
    return Sentences.of(rows, rng.normal(size=(ROWS, GENERAL)).astype(np.float16), words, config, torch.device("cpu"))


def main() -> None:
    torch.manual_seed(0)
    sentences = sample(MedaConfig())
    labels = (torch.rand(ROWS, CHANNELS) < 0.16).float()
    ours = Meda(CHANNELS, GENERAL, WORD, MedaConfig())
    textbook = TextbookMeda(ours)

    def epoch(model: torch.nn.Module, count: int, run: int, bfloat16: bool) -> tuple:
        def loss(rows: np.ndarray) -> torch.Tensor:
            return multi_label_focal_loss(model(sentences, rows), labels[rows], w=0.4, r=2)

        training = MedaTraining(epochs=1, device="cpu", cpu_bfloat16=bfloat16)
        return lambda: fit_in_runs(model, loss, None, np.arange(count), training, run=run, seed=0), count

    rivals = {}
    for precision in ("bfloat16", "float32") if half_precision(torch.device("cpu"), on_cpu=True) else ("float32",):
        half = precision == "bfloat16"
        rivals[f"emolib, {precision}"] = epoch(ours, ROWS, RUN, half)
        rivals[f"a module for each channel, {precision}"] = epoch(textbook, ROWS // 4, 1, half)
    rates = race(rivals)
    method = (
        "The whole network is trained, sentence encoders included, through the same loop, optimiser and batch size, on "
        "the same cached sentence vectors; the median of three epochs. The textbook version uses packed sequences and "
        "encodes each row's three context sentences afresh. Inputs are random, with the shapes of Ren-CECps."
    )
    record("meda_training", "Training MEDA", "sentences a second", rates, method)


if __name__ == "__main__":
    main()
