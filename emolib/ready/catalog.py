"""Which ready models this installation holds."""

from pathlib import Path

from emolib.base.files import read_json

FOLDER = Path(__file__).resolve().parent
ENGLISH = "emotions-en"
MULTILINGUAL = "emotions-multi"
CONFIG = "classifier.json"


def models() -> dict[str, Path]:
    """Return each ready model's folder, by name."""
    return {card.parent.name: card.parent for card in sorted(FOLDER.glob("*/model.json"))}


def encoder_named(name: str) -> Path | None:
    """Return the folder of a ready model, given its name or a folder in its format. Such a folder wins."""
    return Path(name) if (Path(name) / CONFIG).is_file() else models().get(name)


def encoder_for(language: str) -> Path | None:
    """Return the ready model whose encoder serves a language, such as `en` or `pt-BR`. A specialist comes first."""
    served = _served()
    suited = [folder for folder in served if base_language(language) in served[folder]]
    return min(suited, key=lambda folder: len(served[folder]), default=None)


def languages_served() -> set[str]:
    """Return the languages that have a ready encoder."""
    return set().union(*_served().values())


def _served() -> dict[Path, list[str]]:
    return {folder: read_json(folder / CONFIG)["encoder_for"] for folder in models().values()}


def base_language(tag: str) -> str:
    """Return a language tag without its region or script."""
    return tag.lower().replace("_", "-").partition("-")[0]
