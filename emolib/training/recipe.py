"""How a method is set up for a user's own corpus."""

from dataclasses import dataclass, field
from typing import Any

CURVE_UP_TO = 20_000
"""A larger corpus gets no learning curve, which adds up to three quarters to the fitting and would advise little."""


@dataclass(frozen=True)
class Recipe:
    """A method's `recipe(corpus)` returns this. It should download from nowhere but Hugging Face."""

    features: dict[str, dict[str, Any]] = field(default_factory=dict)
    """These are the builders and their options. `words` and `sentences` get an encoder for the corpus's language."""
    enhancers: dict[str, dict[str, Any]] = field(default_factory=dict)
    mines_lexicon: bool = False
    """The method reads a lexicon that is mined from the training labels."""
    params: dict[str, Any] = field(default_factory=dict)
    """These keys of the experiment differ from the method's defaults."""
