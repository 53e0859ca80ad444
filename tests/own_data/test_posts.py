"""Saved posts and tables of captions, through `add` and `predict`."""

import json
import os
from pathlib import Path

import pandas as pd
import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request, inspect
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.workspace import paths
from emolib.workspace.add import originals, own_data


@pytest.fixture
def captions(reviews):
    rows = reviews[reviews["feeling"].isin(["joy", "fear"])]
    return (rows["review"] + " #" + rows["feeling"]).tolist()


def save_post(folder, number, caption):
    node = {"__typename": "GraphImage", "shortcode": f"p{number:03}", "taken_at_timestamp": 1, "caption": caption}
    (file := folder / f"someone_{number}.json").write_text(json.dumps(node))
    os.utime(file, (1, 1))


def test_a_folder_of_posts(workspace, captions, tmp_path):
    (folder := tmp_path / "saved").mkdir()
    for number, caption in enumerate(captions):
        save_post(folder, number, caption)
    assert own_data.add(Request(folder), None, []).experiments == ["linear-saved", "multimodal-saved"]
    workspace.build("ingest", "preprocess", "train@linear-saved")

    for number, caption in enumerate(["What a day #joy", "What a day #fear"], 900):
        save_post(folder, number, caption)
    source = InputTable.open(folder)
    score_file(emolib.load(paths.MODELS / "linear-saved"), source, Path("scored.parquet"))
    scored = pd.read_parquet("scored.parquet")
    assert scored["text"].tolist()[:-2] == captions
    assert scored["score_joy"].iloc[-1] == scored["score_joy"].iloc[-2]  # the hashtag that labelled a row is unseen

    assert originals.take_in_changed() == ["saved"]
    assert len(list(Path("inputs/saved/posts").iterdir())) == len(captions) + 2


def test_a_table_without_labels_is_labelled_by_its_hashtags(captions, tmp_path):
    pd.DataFrame({"caption": captions}).to_csv(path := tmp_path / "captions.csv")
    found = inspect(Request(path))
    assert (found.reader, list(found.audit.labels)) == ("posts", ["fear", "joy"])
    with pytest.raises(EmolibError, match="labelled by hashtag, so --label does not apply"):
        inspect(Request(path, {"labels": ["1"]}, hashtags=True))
