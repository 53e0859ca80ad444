"""Which hashtags stand for which emotion."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator
from ruamel.yaml import YAML

from emolib.text.captions import HASHTAG, spelling

FILE = Path(__file__).with_suffix(".yaml")


def plain(hashtag: str) -> str:
    """Return a hashtag as a person typed it, in lower case and without its sign."""
    if not (match := HASHTAG.fullmatch("#" + hashtag.strip())):
        raise ValueError(f"{hashtag!r} is not a hashtag, which holds only letters, digits and underscores.")
    return match[1].lower()


def _checked(listed: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    listed = {emotion: tuple(dict.fromkeys(map(plain, tags))) for emotion, tags in listed.items()}
    owners: dict[str, str] = {}
    for emotion, tags in listed.items():
        for tag in tags:
            if (owner := owners.setdefault(spelling(tag), emotion)) != emotion:
                raise ValueError(f"#{tag} is listed under both {owner} and {emotion}. Keep one.")
    if len(set(owners.values())) < 2:
        raise ValueError("at least two emotions need hashtags.")
    return listed


def _listed(tags: Any) -> Any:
    return tags.replace(",", " ").split() if isinstance(tags, str) else tags


Hashtags = Annotated[dict[str, Annotated[tuple[str, ...], BeforeValidator(_listed)]], AfterValidator(_checked)]
"""For each emotion, its hashtags: a list, or one line with spaces between them."""


def default_hashtags() -> Hashtags:
    return _checked(YAML(typ="safe").load(FILE))
