"""The fixtures are our own words in each corpus's shape."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.corpora.ingest import usable
from emolib.corpora.params import CorpusParams

EMOTIONS = ("anger", "fear", "joy", "sadness")
FACEBOOK = "Anonymized Message,Valence1,Valence2,Arousal1,Arousal2\n"


def read(reader, folder, files, **options):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return CorpusParams(reader=reader, path=str(folder), options=options).read()


def emoint(text="None", intensity="0.250"):
    return {
        f"{emotion}-ratings-0to1.{ending}.txt": f"{i}{j}\t{text}\t{emotion}\t{intensity}\r\n"
        for i, ending in enumerate(("train", "dev.gold", "test.gold"), 1)
        for j, emotion in enumerate(EMOTIONS)
    }


def test_emoint_gives_an_intensity_only_to_a_row_s_own_emotion(tmp_path):
    rows = usable(read("emoint", tmp_path, emoint('"tea &amp; toast\\nat last')))
    assert set(rows.frame["text"]) == {'"tea & toast at last'}
    assert rows.frame["split"].tolist() == ["train"] * 4 + ["dev"] * 4 + ["test"] * 4
    np.testing.assert_array_equal(rows.targets[5], [0, 1, 0, 0, np.nan, 0.25, np.nan, np.nan])
    assert rows.tasks[1].per_class


def test_emoint_can_be_read_as_classes_alone(tmp_path):
    rows = usable(read("emoint", tmp_path, emoint(), intensity=False))
    assert (set(rows.frame["text"]), len(rows.tasks), rows.targets.shape) == ({"None"}, 1, (12, 4))


@pytest.mark.parametrize("intensity", ["NONE", "1.5"])
def test_emoint_without_gold_intensities_is_refused(tmp_path, intensity):
    with pytest.raises(EmolibError, match="txt, line 1: expected"):
        read("emoint", tmp_path, emoint(intensity=intensity))


def test_emobank_joins_a_perspective_by_id(tmp_path):
    files = {
        "emobank.csv": 'id,split,V,A,D,text\na,train,3.0,2.5,4,None\nb,dev,1,5,2,nan\nc,test,2,2,2,"null"\n',
        "writer.csv": '"id","V","A","D","N"\n"z","1","1","1","5"\n"b","2.2","3","4","5"\n"a","5","4","3","5"\n',
    }
    rows = usable(read("emobank", tmp_path, files))
    assert rows.frame["text"].tolist() == ["None", "nan", "null"]
    assert rows.targets.tolist() == [[3, 2.5, 4], [1, 5, 2], [2, 2, 2]]
    rows = usable(read("emobank", tmp_path, files, perspective="writer"))
    assert (rows.targets.tolist(), +rows.dropped) == ([[5, 4, 3], [2.2, 3, 4]], {"no label": 1})


def test_facebook_scores_are_the_means_of_two_annotators(tmp_path):
    rows = usable(read("fb_va", tmp_path, {"valence-arousal.csv": FACEBOOK + "<PERSON> cafÃ©!,9,8,1,4\n,5,5,1,1\n"}))
    assert (rows.frame["text"].tolist(), rows.targets.tolist()) == (["<PERSON> café!"], [[8.5, 2.5]])
    assert +rows.dropped == {"no text": 1}


@given(st.lists(st.text(st.characters(codec="utf-8")) | st.sampled_from(["NA", 'a,"b"\n']), min_size=1, max_size=5))
def test_any_text_comes_back_as_it_was_written(tmp_path_factory, texts):
    csv.writer(body := io.StringIO()).writerows([text, 1, 2, 3, 4] for text in texts)
    rows = read("fb_va", tmp_path_factory.mktemp("fb"), {"valence-arousal.csv": FACEBOOK + body.getvalue()})
    assert rows.frame["text"].tolist() == texts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FACEBOOK + "hi,1,2,3,4\nho,1,2,3,10\n", "line 3: expected Arousal2 to be a number from 1 to 9"),
        (FACEBOOK + "hi,1,,3,4\n", "line 2: expected Valence2"),
        (FACEBOOK + "hi, there,1,2,3,4\n", "line 2: expected 5 cells"),
        ("", "no column is named"),
    ],
)
def test_a_damaged_csv_is_refused_by_line(tmp_path, text, message):
    with pytest.raises(EmolibError, match=message):
        read("fb_va", tmp_path, {"valence-arousal.csv": text})
