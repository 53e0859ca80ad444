"""Single-label and multi-label metrics, with scikit-learn's conventions for ties and empty rows."""

import numpy as np

from emolib.metrics.tally import Metrics, Tally, means, ratio


def counts(gold: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Return (rows, 3 × labels): hits, gold labels and chosen labels."""
    return np.hstack([gold & chosen, gold, chosen])


def per_label(totals: np.ndarray) -> Metrics:
    """Return each label's precision, recall and F1, from sums of `counts`."""
    hits, gold, chosen = np.split(totals, 3, axis=-1)
    return {"precision": ratio(hits, chosen), "recall": ratio(hits, gold), "f1": ratio(2 * hits, gold + chosen)}


def _averages(totals: np.ndarray, skip_absent: bool) -> Metrics:
    hits, gold, chosen = np.split(totals, 3, axis=-1)
    each = per_label(totals)
    pooled = per_label(np.stack([hits.sum(-1), gold.sum(-1), chosen.sum(-1)], axis=-1))
    counted = gold + chosen > 0 if skip_absent else np.ones_like(gold)
    return {
        **{f"micro_{name}": value[..., 0] for name, value in pooled.items()},
        **{f"macro_{name}": (value * counted).sum(-1) / counted.sum(-1) for name, value in each.items()},
        "weighted_f1": ratio((each["f1"] * gold).sum(-1), gold.sum(-1)),
    }


def single(gold: np.ndarray, chosen: np.ndarray) -> Tally:
    def finish(totals: np.ndarray) -> Metrics:
        found = _averages(totals, skip_absent=True)
        del found["micro_precision"]  # with one label a row, the micro averages all equal accuracy
        return {"accuracy": found.pop("micro_recall"), **found}

    return Tally(counts(gold, chosen), finish)


def multi(gold: np.ndarray, chosen: np.ndarray, known: np.ndarray | None = None) -> Tally:
    """Where a row's label is not `known`, choosing it is neither right nor wrong."""
    known = np.ones_like(gold) if known is None else known
    chosen = chosen & known
    by_row = means(
        accuracy=(gold == chosen).all(1),
        jaccard=ratio((gold & chosen).sum(1), (gold | chosen).sum(1), empty=1.0),
        hamming_loss=ratio((gold != chosen).sum(1), known.sum(1)),
    )
    cut = 3 * gold.shape[1]
    return Tally(
        np.hstack([counts(gold, chosen), by_row.rows]),
        lambda totals: _averages(totals[..., :cut], skip_absent=False) | by_row.finish(totals[..., cut:]),
    )


def ranking(gold: np.ndarray, values: np.ndarray, known: np.ndarray | None = None) -> Tally:
    """Measure how the scores order the `known` labels. A tie takes the worse rank, and ranks count from 1."""
    known = np.ones_like(gold) if known is None else known
    values = np.where(known, values, np.finfo(np.float32).min)
    order = np.argsort(-values, axis=1, kind="stable")
    values = np.take_along_axis(values, order, 1)
    gold = np.take_along_axis(gold, order, 1)
    labels = gold.shape[1]
    ends_tie = np.diff(values, axis=1, append=-np.inf) != 0
    rank = np.minimum.accumulate(np.where(ends_tie, np.arange(1, labels + 1), labels)[:, ::-1], axis=1)[:, ::-1]
    rank_among_gold = np.take_along_axis(gold.cumsum(1), rank - 1, 1)
    positive = gold.sum(1)
    return means(
        average_precision=ratio((gold * rank_among_gold / rank).sum(1), positive, empty=1.0),
        coverage=(gold * rank).max(1),
        one_error=~gold[:, 0] & (positive > 0),
        ranking_loss=ratio((gold * (rank - rank_among_gold)).sum(1), positive * (known.sum(1) - positive)),
    )
