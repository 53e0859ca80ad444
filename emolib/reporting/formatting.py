"""Numbers and names as a reader wants them."""

MISSING = "–"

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


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def titled(metric: str) -> str:
    """Write `macro_f1` as `macro F1`."""
    return " ".join(_SPELLING.get(word, word) for word in metric.split("_"))
