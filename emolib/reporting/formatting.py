"""Numbers and names as a reader wants them."""

from emolib.metrics import direction

MISSING = "–"

METRICS = {
    "accuracy": "the share of rows that get the right label",
    "macro_f1": "the mean of the labels' F1 scores, so a rare label counts as much as a common one",
    "micro_f1": "F1 over all rows and labels together, so common labels count most",
    "weighted_f1": "the mean of the labels' F1 scores, each weighted by its rows",
    "jaccard": "the overlap of a row's true and predicted labels, as a share of both",
    "kl": "how far the predicted distribution is from the true one, so lower is better",
    "pearson": "the correlation of predicted and true scores, as a mean over the scores",
    "pearson_official": "the correlation of predicted and true intensity, as a mean over the emotions",
}
"""These say what the usual headline metrics are."""

_SPELLING = {"f1": "F1", "kl": "KL", "mae": "MAE", "sorensen": "Sørensen"}
_SPELLING |= {name: name.title() for name in ("pearson", "jaccard", "hamming", "chebyshev")}


def number(value: str | int | float | None) -> str:
    match value:
        case None:
            return MISSING
        case float():
            return f"{value:z,.3f}" if abs(value) < 100 else f"{value:,.0f}"
        case int():
            return f"{value:,}"
    return value


def p_value(value: float | None) -> str:
    if value is None:
        return ""
    return "< 0.001" if value < 0.001 else number(value)


def p_clause(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}" if value < 0.1 else f"p = {value:.2f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def titled(metric: str) -> str:
    """Write `macro_f1` as `macro F1`."""
    return " ".join(_SPELLING.get(word, word) for word in metric.split("_"))


def heading(metric: str) -> str:
    """Title a metric, with an arrow if lower is better."""
    return titled(metric) + (" ↓" if direction(metric) < 0 else "")
