"""What the readers of sentiment lexicons share."""

from collections.abc import Iterable

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def by_sign(scores: Iterable[tuple[str, ...]], prefix: str = "") -> list[tuple[str, str, float]]:
    """Turn signed scores into the categories `positive` and `negative`, which a text then sums apart."""
    signed = ((term, float(score)) for term, score in scores)
    return [(term, prefix + ("positive" if value > 0 else "negative"), abs(value)) for term, value in signed if value]
