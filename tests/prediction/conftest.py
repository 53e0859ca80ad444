import numpy as np
import pytest

from emolib.corpus import Task
from emolib.prediction.model import Model
from emolib.text.tokenizer import Tokenizer
from emolib.training.card import ModelCard
from emolib.training.decision import Decision
from emolib.training.scorer import Scorer

CUES = {"glad": 2.0, "fine": 0.5, "😊": 1.0, "开心": 2.0, "gloomy": -2.0}


class CueScorer(Scorer):
    """The log-odds of joy are the sum of a text's cues, and half those of the row before it in its document."""

    max_tokens = 50

    def __init__(self, kind):
        self.kind, self.batches = kind, []

    def score(self, texts):
        self.batches.append(len(texts.rows))
        own = np.array([sum(CUES.get(word, 0) for word in words[:50]) for words in texts.tokens.to_lists()], float)
        if "document" in texts.rows:
            documents = texts.rows["document"].to_numpy()
            own[1:] += 0.5 * own[:-1] * ((documents[1:] == documents[:-1]) & (documents[1:] != ""))
        joy = 1 / (1 + np.exp(-own))
        return np.column_stack([1 + 4 * joy, 3 + 0 * joy] if self.kind == "regression" else [joy, 1 - joy])


@pytest.fixture
def cue_model():
    def make(kind="single"):
        task = (
            Task(kind=kind, targets=("joy", "sadness"))
            if kind != "regression"
            else Task(kind=kind, targets=("valence", "arousal"), ranges=((1, 5), (1, 5)))
        )
        names = {"experiment": "cues", "method": "linear", "variant": "linear", "language": "en"}
        return Model(ModelCard(**names, tasks=(task,), tokenizer=Tokenizer(), decision=Decision()), CueScorer(kind))

    return make
