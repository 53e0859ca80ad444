"""What a lexicon's affective words say about each text."""

import numpy as np

from emolib.base.report_table import ReportTable
from emolib.enhancement.wheel import WHEEL, places
from emolib.lexicons.matcher import Matcher
from emolib.lexicons.table import Lexicon
from emolib.text.stop_words import STOP_WORDS
from emolib.text.tokens import Tokens


def count_votes(lexicon: Lexicon, tokens: Tokens, stop_words: bool) -> np.ndarray:
    """Count (texts, 8) votes: one for every label of every affective word or phrase."""
    if not stop_words:
        lexicon = Lexicon(lexicon.entries[~lexicon.entries["term"].isin(STOP_WORDS)])
    matcher = Matcher(lexicon)
    on_wheel = places(matcher.categories)[:, None] == np.arange(len(WHEEL))
    return matcher.sums(matcher.find(tokens), len(tokens), (matcher.values > 0).astype(float) @ on_wheel)


def balanced(votes: np.ndarray, train: np.ndarray) -> np.ndarray:
    """Reweight the votes so that every emotion gets the same total on the training texts."""
    return votes / np.maximum(votes[train].sum(0), 1)


def vote_shares(votes: np.ndarray) -> ReportTable:
    totals = votes.sum(0)
    return ReportTable(
        title="Share of lexicon votes",
        columns=["emotion", "share"],
        rows=[[name, round(total / totals.sum(), 4)] for name, total in zip(WHEEL, totals, strict=True) if total],
        show="bars",
        note=f"{(votes.sum(1) > 0).mean():.1%} of the texts have an affective word.",
    )
