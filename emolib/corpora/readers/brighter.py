"""BRIGHTER: texts in 28 languages with any of Ekman's six emotions. Each language is a part of the corpus."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, read_text
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows
from emolib.corpus import SEVERAL_LANGUAGES, Task

EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")
ISO_CODES = {"chn": "zh", "deu": "de", "eng": "en", "esp": "es", "hin": "hi", "ptbr": "pt", "ptmz": "pt", "rus": "ru"}


class Options(Settings):
    languages: tuple[str, ...] = ()
    """The files' names, such as `deu` and `chn`. By default all are read."""


def read(path: Path, options: Options) -> Rows:
    """An emotion that a language was not annotated for is unknown, as are all labels of English's test rows."""
    if path.is_file():
        raise EmolibError(f"{path}: BRIGHTER is a file for each split and language. Let `path` name their folder.")
    available = [file.stem for file in find(path, "train/*.csv")]
    if unknown := [language for language in options.languages if language not in available]:
        raise EmolibError(f"{path}: no language is named {unknown[0]!r}. The languages are {', '.join(available)}.")
    languages = options.languages or available
    tables = [_table(path, split, language) for language in languages for split in ("train", "dev", "test")]
    table = pd.concat(tables, ignore_index=True)
    emotions = table[list(EMOTIONS)].to_numpy(float)
    neutral = np.where(np.isnan(emotions).all(1), np.nan, np.nansum(emotions, 1) == 0)
    task = Task(kind="multi", targets=(*EMOTIONS, "neutral"), neutral="neutral")
    language = ISO_CODES.get(languages[0], languages[0]) if len(languages) == 1 else SEVERAL_LANGUAGES
    frame = table[["id", "text", "split", "part"]]
    return Rows(frame, np.column_stack([emotions, neutral]), (task,), language=language)


def _table(path: Path, split: str, language: str) -> pd.DataFrame:
    file = find(path, f"{split}/{language}.csv")[0]
    reader = csv.DictReader(io.StringIO(read_text(file), newline=""), restval="")
    records = []
    for record in reader:
        cells = {name.lower(): cell for name, cell in record.items() if name}
        marks = [cells.get(emotion, "") for emotion in EMOTIONS]
        if not {"id", "text"} <= cells.keys() or not set(marks) <= {"0", "1", ""}:
            raise EmolibError(f"{file}, line {reader.line_num}: expected an id, a text, and 0 or 1 for each emotion.")
        records.append([cells["id"], cells["text"], *(float(mark or "nan") for mark in marks)])
    return pd.DataFrame(records, columns=["id", "text", *EMOTIONS]).assign(split=split, part=language)
