from pathlib import Path

import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.columns import Roles
from emolib.corpus import Columns
from emolib.prediction.inputs import InputTable
from emolib.prediction.model import Model
from emolib.workspace.history.models import FoundModel

ANSWERS = [f"the parcel came {n} days late" for n in range(8)]
REPLIES = [f"Dear customer, we are delighted to help you with ticket {n}" for n in range(8)]
LABELS = ["joy", "sadness"] * 4
WORDS = ["great", "awful", "meh", "superb", "slow", "fine", "rude", "quick"]
TRAINED = Columns(text="Q7", labels=("Q8",))


@pytest.fixture
def chosen(cue_model, tmp_path):
    def chosen(columns, trained=TRAINED, text=None):
        pd.DataFrame(columns).to_parquet(tmp_path / "new.parquet")
        card = cue_model().card.model_copy(update={"columns": trained})
        return InputTable.open(tmp_path / "new.parquet", card, Roles(text=text)).text

    return chosen


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Q7": ANSWERS, "agent_reply": REPLIES}, "Q7"),
        ({"text": REPLIES, "q7 ": ANSWERS}, "q7"),
        ({"Q7": [""] * 8, "agent_reply": REPLIES}, "Q7"),
        ({"id": range(8), "Q9": ANSWERS, "label": LABELS, "who": [f"Jo {w}" for w in WORDS]}, "Q9"),
        ({"text": ANSWERS, "agent_reply": REPLIES}, "text"),
        ({"Q9": WORDS, "mood": LABELS, "channel": ["mail", "phone"] * 4}, "Q9"),
        ({"Q9": ANSWERS, "prediction": LABELS, "explanation": ["parcel, came, late"] * 8}, "Q9"),
        ({"问题": [f"今天的快递又迟到了{n}天" for n in range(8)], "who": WORDS}, "问题"),
    ],
)
def test_the_trained_column_or_the_only_possible_one_is_scored(chosen, columns, expected):
    assert chosen(columns) == expected


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"Q9": ANSWERS, "agent_reply": REPLIES}, '"Q7", which is missing, and the texts may be under Q9, agent_reply'),
        ({"Q9": ANSWERS, "response": REPLIES}, "may be under Q9, response"),
        ({"id": range(8), "label": LABELS}, "no column holds texts"),
        ({"id": range(8), "verdict": ["joy, fear, anger", "pride"] * 4}, "no column holds texts"),
        ({"id": range(8), "verdict": ["good", "bad"] * 4}, "no column holds texts"),
        ({"Q8": ["not at all happy", "very happy indeed"] * 4}, "no column holds texts"),
        ({"text": LABELS}, "no column holds texts"),
        ({"Q7": LABELS, "Q9": ANSWERS}, '"Q7" holds labels'),
    ],
)
def test_doubt_is_a_question_and_labels_are_never_scored(chosen, columns, message):
    with pytest.raises(EmolibError, match=f"{message}.*--text"):
        chosen(columns)


def test_the_user_has_the_last_word(chosen):
    assert chosen({"Q7": ANSWERS, "label": LABELS}, text="label") == "label"


def test_a_model_without_names_goes_by_params_then_by_what_texts_are_called(chosen, cue_model, monkeypatch):
    monkeypatch.setattr(Model, "load", lambda *_: cue_model())
    from_params = FoundModel(Path(), Columns(text="Q7")).load().card.columns
    assert chosen({"Q7": ANSWERS, "agent_reply": REPLIES}, from_params) == "Q7"
    assert chosen({"review": ANSWERS, "agent_reply": REPLIES}, Columns()) == "review"
    with pytest.raises(EmolibError, match="may be under Q7, agent_reply"):
        chosen({"Q7": ANSWERS, "agent_reply": REPLIES}, Columns())
