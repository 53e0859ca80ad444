"""Missing values, paths from Windows, and texts in another language."""

import decimal
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from emolib.base.errors import EmolibError
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.prediction.language import other_languages

MISSING = [
    None,
    float("nan"),
    np.float16("nan"),
    np.float32("nan"),
    np.longdouble("nan"),
    decimal.Decimal("NaN"),
    pd.NA,
    pd.NaT,
    np.datetime64("NaT", "s"),
    np.timedelta64("NaT", "s"),
    np.ma.masked,
    pa.scalar(None),
    pa.scalar(None, pa.string()),
    pa.scalar(float("nan"), pa.float32()),
]
RUSSIAN = ["Я очень рада, что вы приехали", "Они снова потеряли моё письмо", "Мне страшно возвращаться домой"]
ENGLISH = ["so glad today", "ugh, late again", "best gift ever", "feeling gloomy tonight", "rude staff, cold food"]
SPANISH = ["Estoy muy feliz hoy", "Qué día tan triste", "Me da mucho miedo salir", "Odio este servicio tan lento"]
CHINESE = ["今天真的很开心", "我现在很难过啊", "真是气死我了", "好害怕呀怎么办"]


def scored(table):
    return table["score_joy"].notna().tolist()


def score(model, path, output):
    score_file(model, InputTable.open(path), output)
    return output


@pytest.mark.parametrize("missing", MISSING, ids=repr)
def test_a_missing_value_is_no_text_and_no_document(cue_model, missing):
    model = cue_model()
    assert scored(model.predict(["glad", missing])) == [True, False]
    assert scored(model.predict(missing)) == [False]
    apart = model.predict(["glad", "glad"], documents=[missing, missing])
    assert apart["score_joy"].nunique() == 1


@pytest.mark.parametrize(
    "texts",
    [
        *(pd.Series(["7", None], dtype=kind) for kind in ("object", "str", "string", "category", "string[pyarrow]")),
        *(pd.Series([7, None], dtype=kind) for kind in ("float32", "Float32", "Int64", "float[pyarrow]", "Sparse")),
        pd.Series([pd.Timestamp(2024, 1, 1), None]),
        pd.Index(["glad", None]),
        np.array([7, np.nan], np.float32),
        np.ma.array(["glad", "gloomy"], mask=[False, True]),
        pa.array(["glad", None]),
        pa.chunked_array([["glad"], [None]], pa.string()),
    ],
    ids=lambda texts: f"{type(texts).__name__}-{getattr(texts, 'dtype', '')}",
)
def test_every_kind_of_column_may_have_gaps(cue_model, texts):
    assert scored(cue_model().predict(texts)) == [True, False]


@pytest.mark.parametrize("table", [pa.table({"text": ["a"]}), np.array([["a", "b"]]), {"text": ["a"]}])
def test_a_table_is_not_taken_for_texts(cue_model, table):
    with pytest.raises(EmolibError, match="Pass one column"):
        cue_model().predict(table)


def test_a_files_nan_is_neither_scored_nor_written_as_a_word(cue_model, tmp_path):
    rows = [{"text": "glad", "stars": np.nan, "more": [np.nan]}, {"text": np.nan, "stars": 2.5, "more": [1.5]}]
    (path := tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    table = pd.read_csv(score(cue_model(), path, tmp_path / "out.csv"), dtype=str, keep_default_na=False)
    assert table[["text", "stars", "prediction"]].to_numpy().tolist() == [["glad", "", "joy"], ["", "2.5", ""]]
    assert "NaN" not in score(cue_model(), path, tmp_path / "out.jsonl").read_text()
    assert pq.read_table(score(cue_model(), path, tmp_path / "out.parquet"))["text"].to_pylist() == ["glad", None]


def test_backslashes_in_image_paths_are_separators(cue_model, tmp_path, monkeypatch):
    model, seen = cue_model(), []
    monkeypatch.setattr(model.scorer, "score", lambda texts: seen.extend(texts.rows["image"]) or np.ones((1, 2)))
    (path := tmp_path / "in.csv").write_text("text,photo\nso glad,pictures\\may\\a.jpg\n")
    score(model, path, tmp_path / "out.csv")
    model.predict(["so glad"], images=["pictures\\may\\a.jpg"])
    assert seen == [str(tmp_path / "pictures/may/a.jpg"), "pictures/may/a.jpg"]


@pytest.mark.parametrize(
    ("texts", "expected", "found"),
    [
        (SPANISH, "en", ["es"]),
        (CHINESE, "en", ["zh"]),
        (ENGLISH, "zh", ["en"]),
        (ENGLISH, "en", []),
        (CHINESE, "zh", []),
        (ENGLISH + SPANISH[:2], "en", []),
        (SPANISH[:1] * 50, "en", []),
        (["😭😭", "@juan_carlos https://example.com/muy/feliz", "#felicidad", "12345"] * 9, "en", []),
        (SPANISH, "mixed", []),
        ([*RUSSIAN, *CHINESE[:2]], "en", ["ru", "zh"]),
        (["我今天很开心"], "en", ["zh"]),
        (["ಠ_ಠ ¯\\_(ツ)_/¯", "𝓼𝓸 𝓱𝓪𝓹𝓹𝔂"], "en", []),
    ],
)
def test_another_language_needs_strong_evidence(texts, expected, found):
    assert other_languages(texts, expected) == found


def test_a_file_or_a_list_in_another_language_gets_a_word(cue_model, tmp_path, capsys):
    (path := tmp_path / "in.csv").write_text("\n".join(["text", *SPANISH]), "utf-8")
    model = cue_model()
    score(model, path, tmp_path / "out.csv")
    model.predict(SPANISH)
    assert capsys.readouterr().err.count("in Spanish (es), but cues was trained on English (en)") == 2
    replace(model, card=model.card.model_copy(update={"language": "es-MX"})).predict(SPANISH)
    assert capsys.readouterr().err == ""


def test_one_text_or_plain_english_does_not_load_the_identifier():
    program = (
        "import sys; from emolib.prediction.language import other_languages;"
        f"other_languages({[' '.join(SPANISH)]}, 'en');"
        "other_languages([f'this is the best {word} of my life' for word in ('day', 'gift', 'meal')], 'en');"
        "sys.exit('py3langid' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
