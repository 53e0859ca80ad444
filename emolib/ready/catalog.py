"""Which ready models this installation holds."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ENGLISH = "emotions-en"
MULTILINGUAL = "emotions-multi"


def models() -> dict[str, Path]:
    """Return each ready model's folder, by name."""
    return {card.parent.name: card.parent for card in sorted(FOLDER.glob("*/model.json"))}
