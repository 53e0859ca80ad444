"""A saved model, from raw texts to a table of scores."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.progress import say
from emolib.corpus import Tasks
from emolib.methods import METHODS
from emolib.text.clean import clean
from emolib.training.card import ModelCard
from emolib.training.job import Scorer, Texts


@dataclass(frozen=True)
class Model:
    card: ModelCard
    scorer: Scorer

    @classmethod
    def load(cls, path: str | Path) -> Model:
        card = ModelCard.read(Path(path))
        scorer = METHODS.load(card.method, "model").load(Path(path), Tasks(card.tasks))
        if card.notice:
            say(f"{card.experiment}: {card.notice}")
        return cls(card, scorer)

    def predict(
        self, texts: Iterable[str], documents: Iterable[str] | None = None, images: Iterable[str] | None = None
    ) -> pd.DataFrame:
        """One row a text: `prediction`, and one `score_<target>` column a target. An empty text gets empty scores."""
        texts = [texts] if isinstance(texts, str) else texts
        rows = pd.DataFrame({"text": pd.array(clean(text if isinstance(text, str) else "" for text in texts), "str")})
        for name, column in (("document", documents), ("image", images)):
            if column is not None:
                rows[name] = pd.Series(list(column), dtype="str").fillna("")
        filled = rows[rows["text"] != ""]
        if documents is not None:
            filled = filled.sort_values("document", kind="stable")
        tasks = Tasks(self.card.tasks)
        values = np.full((len(rows), len(tasks.targets)), np.nan, np.float32)
        if len(filled):
            tokens = self.card.tokenizer(filled["text"].tolist())
            values[filled.index] = self.scorer.score(Texts(filled.reset_index(drop=True), tokens))
        chosen = self.card.decision(tasks, values).chosen & ~np.isnan(values)
        table = pd.DataFrame(values, columns=[f"score_{target}" for target in tasks.targets])
        table.insert(0, "prediction", [", ".join(np.array(tasks.targets)[row]) for row in chosen])
        return table
