"""The words that describe each emoji: EmojiNet's, if `knowledge` names it, and otherwise its Unicode name."""

import json
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import regex

from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.features.emoji import EmojiKnowledge
from emolib.featurize.params import BuildRequest
from emolib.text.stop_words import STOP_WORDS
from emolib.text.tokenizer import split
from emolib.text.tokens import Tokens

Descriptions = dict[str, list[str]]
"""The words for each emoji."""


def build(options: Settings, request: BuildRequest) -> EmojiKnowledge:
    kinds = {"names": unicode_names()}
    ratings = None
    if request.knowledge:
        try:
            kinds = _with_emojinet(kinds["names"], _entries(find(request.knowledge, "emojis.json*")[0]))
            for file in request.knowledge.glob("emosim508.json"):
                ratings = _ratings(read_json(file))
        except (ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
            raise EmolibError(f"{request.knowledge}: this is not EmojiNet ({error!r}). Check `knowledge`.") from None
    emoji = sorted(kinds["names"])
    columns = {kind: [words.get(one) or kinds["names"][one] for one in emoji] for kind, words in kinds.items()}
    return EmojiKnowledge(emoji, {kind: Tokens.of(texts) for kind, texts in columns.items()}, ratings)


def unicode_names() -> Descriptions:
    from emoji import EMOJI_DATA

    return {_token(one): _words([data["en"]]) for one, data in EMOJI_DATA.items()}


def _with_emojinet(names: Descriptions, entries: list[dict[str, Any]]) -> dict[str, Descriptions]:
    """The published file lacks the paper's sense labels, so its keywords stand for them."""
    import simplemma

    lemma = cache(lambda word: simplemma.lemmatize(word, lang="en").lower())
    by_emoji = {_from_codes(entry["unicode"]): entry for entry in entries}
    definitions = {
        one: _words(
            gloss
            for senses in entry["senses"].values()
            for sense in senses
            for glosses in sense.values()
            for gloss in glosses
        )
        for one, entry in by_emoji.items()
    }
    return {
        "names": names | {one: _words([entry["name"]]) for one, entry in by_emoji.items()},
        "senses": {one: _words(entry["keywords"]) for one, entry in by_emoji.items()},
        "definitions": definitions,
        "processed": {one: [lemma(w) for w in words if w not in STOP_WORDS] for one, words in definitions.items()},
    }


def _entries(file: Path) -> list[dict[str, Any]]:
    return json.loads(zipfile.Path(file, "emojis.json").read_bytes()) if file.suffix == ".zip" else read_json(file)


def _ratings(pairs: list[dict[str, Any]]) -> pd.DataFrame:
    rows = [
        (
            *(_from_codes(pair["emojiPair"][side]["unicodeshort"]) for side in ("emojiOne", "emojiTwo")),
            pair["emojiPairSimilarity"]["Human_Annotator_Agreement"],
        )
        for pair in pairs
    ]
    return pd.DataFrame(rows, columns=["first", "second", "rating"])


def _from_codes(codes: str) -> str:
    return _token("".join(chr(int(code, 16)) for code in regex.findall(r"U\+([0-9A-Fa-f]+)", codes)))


def _token(emoji: str) -> str:
    return "".join(split(emoji))


def _words(texts: Iterable[str]) -> list[str]:
    return regex.findall(r"[\p{L}\p{N}]+", " ".join(texts).lower())
