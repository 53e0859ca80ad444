"""Ren-CECps: blog posts whose sentences have eight emotion intensities, a polarity and emotion keywords."""

import json
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, read_text
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import Task

EMOTIONS = ("love", "anxiety", "sorrow", "joy", "expect", "hate", "anger", "surprise")
POLARITIES = {"积极": 1.0, "消极": -1.0, "中性": 0.0}
BLANK = "␣"
"""Stands for a sentence of nothing but spaces. Published counts have those as neutral sentences, so they stay."""
_DECLARES_GB = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']gb""", re.IGNORECASE)


class Options(Settings):
    last_training_document: int = 1189
    """Documents with a higher number are the test set. This cut gives the MEDA paper's sizes within five sentences."""


def read(path: Path, options: Options) -> Rows:
    records = []
    intensities = []
    for file in find(path, "cet_*.xml"):
        try:
            number = int(file.stem.removeprefix("cet_"))
            split = "train" if number <= options.last_training_document else "test"
            for position, sentence in enumerate(_parse(file).iterfind("paragraph/sentence")):
                polarity = POLARITIES.get(sentence.findtext("Polarity", "").strip(), np.nan)
                records.append((sentence.get("S", ""), split, f"cet_{number}", position, polarity, _keywords(sentence)))
                intensities.append([_intensity(sentence, emotion.title()) for emotion in EMOTIONS])
        except (ElementTree.ParseError, ValueError) as error:
            raise EmolibError(f"{file} is not a Ren-CECps document: {error}. Mend it, or take it out.") from None
    frame = pd.DataFrame(records, columns=["text", "split", "document", "position", "polarity", "keywords"])
    if len(twice := frame["document"][frame.duplicated(["document", "position"])]):
        raise EmolibError(f"{path} holds the document {twice.iloc[0]!r} twice. Take one copy out.")
    targets = np.array(intensities).reshape(-1, len(EMOTIONS))
    task = Task(kind="multi", targets=(*EMOTIONS, "neutral"), neutral="neutral")
    rows = Rows(frame, np.column_stack([targets, ~targets.any(1)]), (task,), language="zh")
    rows = rows.drop(frame["text"].str.len() == 1, "a single character")
    return replace(rows, frame=rows.frame.assign(text=rows.frame["text"].mask(rows.frame["text"].str.isspace(), BLANK)))


def _parse(file: Path) -> ElementTree.Element:
    """ElementTree refuses to decode the GB encodings itself. GB18030 contains GB2312 and GBK."""
    return ElementTree.fromstring(read_text(file, "gb18030" if _DECLARES_GB.match(file.read_bytes()) else "utf-8-sig"))


def _intensity(sentence: ElementTree.Element, emotion: str) -> float:
    if (value := sentence.findtext(emotion)) is None:
        raise ValueError(f"a sentence has no <{emotion}>")
    return float(value)


def _keywords(sentence: ElementTree.Element) -> str:
    """Return the annotation that `lexicons.mining` reads: [[word, {emotion: intensity above 0}], ...]."""
    found = [
        (word, {emotion: value for emotion in EMOTIONS if (value := float(keyword.get(emotion.title()) or 0)) > 0})
        for keyword in sentence.iterfind("Keywords")
        if (word := (keyword.text or "").strip())
    ]
    return json.dumps(found, ensure_ascii=False)
