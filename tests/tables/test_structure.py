"""Nested values, archives and DataFrames, and the limits that hold for them."""

import gzip
import json
import tarfile
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request, inspect, labelled_rows
from emolib.corpora.user_table.guess import NoLabelsError
from emolib.prediction import shards
from emolib.tables import nested, open_table, read_table

POSTS = [{"id": str(10**18 + i), "text": f"Post number {i} is cut"} for i in range(20)]
CSV = "text,label\n" + "".join(f"this is day {i},{('joy', 'fear')[i % 2]}\n" for i in range(60))


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_flags_of_tweets_are_no_labels_and_nested_text_can_be_named(tmp_path):
    flags = ("truncated", "favorited", "retweeted")
    tweets = [
        post
        | {"extended": {"full_text": f"The whole of {i}"}}
        | {name: (i + j) % 3 == 0 for j, name in enumerate(flags)}
        for i, post in enumerate(POSTS)
    ]
    (path := tmp_path / "tweets.jsonl").write_text("\n".join(map(json.dumps, tweets)))
    with pytest.raises(NoLabelsError, match="no column holds labels"):
        inspect(Request(path))
    assert read_table(path)["extended.full_text"].iloc[3] == "The whole of 3"


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document", [{"data": POSTS, "includes": {"users": [{"id": 1}]}, "meta": {"count": 20}}, {"hits": {"hits": POSTS}}]
)
def test_a_document_with_one_array_of_records_is_those_records(tmp_path, document, indent):
    (path := tmp_path / "page.json").write_text(json.dumps(document, indent=indent))
    assert read_table(path).frame.to_dict("records") == POSTS


def test_several_arrays_are_listed_and_a_lone_record_is_a_row(tmp_path):
    (path := tmp_path / "file.json").write_text(json.dumps({"train": POSTS, "test": POSTS}))
    with pytest.raises(EmolibError, match=r"several arrays of records: \['train', 'test'\]"):
        read_table(path)
    path.write_text(json.dumps({"text": "the only one", "replies": POSTS}))
    assert read_table(path)["text"].tolist() == ["the only one"]


def test_structure_is_never_taken_for_the_text():
    frame = pd.DataFrame({"turns": [[{"said": f"a long remark, number {i}"}] for i in range(9)], "label": "joy"})
    with pytest.raises(EmolibError, match="no column holds texts"):
        labelled_rows(frame, {"labels": ["label"]})


def test_a_dataframe_gives_the_places_of_its_usable_rows():
    frame = pd.DataFrame({"text": ["so glad", None, "so scared", "who knows"], "y": ["joy", "joy", "fear", np.nan]})
    rows, options = labelled_rows(frame.set_axis([7, 7, 2, 1]), {})
    assert (rows.frame["line"].tolist(), rows.dropped) == ([1, 3], {"no text": 1, "no label": 1})
    assert (options.text, options.labels, options.kind) == ("text", ("y",), "single")


def test_an_archive_holds_one_table(tmp_path):
    clutter = {"data/": "", "README.md": "Hello", "__MACOSX/data/._a.csv": "\0"}
    assert len(read_table(zipped(tmp_path / "one.zip", clutter | {"data/a.csv": CSV})).frame) == 60
    with pytest.raises(EmolibError, match="holds 2 files"):
        read_table(zipped(tmp_path / "two.zip", {"a.csv": CSV, "b.csv": CSV}))
    with pytest.raises(EmolibError, match="another archive"):
        read_table(zipped(tmp_path / "outer.zip", {"one.zip": (tmp_path / "one.zip").read_bytes()}))
    (tmp_path / "cut.csv.gz").write_bytes(gzip.compress(CSV.encode())[:-20])
    with pytest.raises(EmolibError, match="cannot be read"):
        read_table(tmp_path / "cut.csv.gz")
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "two.zip", "two.zip")
    with pytest.raises(EmolibError, match="is a tar archive"):
        read_table(tmp_path / "all.tar.gz")


def refused(path, message):
    """The refusal must come before the content is held."""
    tracemalloc.start()
    try:
        with pytest.raises(EmolibError, match=message):
            open_table(path)
        assert tracemalloc.get_traced_memory()[1] < 60e6
    finally:
        tracemalloc.stop()


def test_what_unpacks_past_the_limit_is_refused_unheld(tmp_path):
    block = b"a" * 10**7
    (tmp_path / "big.csv.gz").write_bytes(gzip.compress(block) * 20)
    refused(tmp_path / "big.csv.gz", "the limit is")
    with (
        zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("a.csv", "w") as file,
    ):
        file.writelines([block] * 11)
    refused(tmp_path / "big.zip", "the limit is")


@pytest.mark.parametrize("depth", [nested.MAX_DEPTH + 1, 900, 200_000])
@pytest.mark.parametrize("line_ends", ["", "\n{}\n"])
def test_nesting_past_the_limit_is_refused(tmp_path, depth, line_ends):
    (path := tmp_path / "deep.json").write_text('{"a":' * depth + "1" + "}" * depth + line_ends)
    refused(path, "line 1: nested past the limit of 100 levels")


def test_keys_that_are_data_make_no_columns(tmp_path):
    (path := tmp_path / "wide.jsonl").write_text("\n".join(json.dumps({f"k{i}": 1}) for i in range(2001)))
    refused(path, "2,001 fields, and the limit is 2,000")
    path.write_text("\n".join(json.dumps({"text": "hello", "seen": {f"k{i}": 1}}) for i in range(2001)))
    assert list(read_table(path).frame) == ["text", "seen"]


def write(frame, path):
    records = frame.to_dict("records")
    match path.name.split(".")[1]:
        case "csv" | "tsv" as kind:
            frame.to_csv(path, sep="," if kind == "csv" else "\t", index=False, lineterminator="\r\n")
        case "utf16":
            frame.to_csv(path, sep=";", index=False, encoding="utf-16", lineterminator="\r\n")
        case "jsonl":
            frame.to_json(path, orient="records", lines=True)
        case "json":
            path.write_text(json.dumps({"rows": records, "total": len(records)}, indent=2))
        case "parquet":
            frame.to_parquet(path)
        case "xlsx":
            frame.map(str).to_excel(path, index=False)


FORMS = ["csv", "tsv", "utf16", "jsonl", "json", "parquet", "xlsx", "csv.gz", "csv.zip", "jsonl.gz", "jsonl.zip"]
WORDS = st.lists(st.sampled_from(["so", "é", "😊", ",", ";", "|", '"', "\n", "'", "\\", " ", "[", "{", "null"]))
ROW = st.tuples(WORDS.map("".join), st.lists(st.sampled_from(["joy", "awe, wonder", "it's odd"]), unique=True))


@settings(max_examples=15, derandomize=True, deadline=None)
@given(rows=st.lists(ROW, min_size=2, max_size=12))
def test_a_table_reads_back_the_same_from_every_form(tmp_path_factory, rows):
    rows = [(f"day {i} {text}.", labels) for i, (text, labels) in enumerate([*rows, ("", ["joy"])])]
    frame = pd.DataFrame([{"id": i, "post": {"body": text}, "tags": labels} for i, (text, labels) in enumerate(rows)])
    folder = tmp_path_factory.mktemp("forms")
    for source in (frame, *(folder / f"table.{form}" for form in FORMS)):
        if source is not frame:
            write(frame, source)
        table = open_table(source).read()
        assert list(zip(table["post.body"], map(nested.parse_cell, table["tags"]), strict=True)) == rows, source


def test_a_folder_is_scored_with_its_packed_tables(tmp_path):
    (folder := tmp_path / "new").mkdir()
    for name in ("a.csv.gz", "backup.tar.gz"):
        (folder / name).write_bytes(gzip.compress(CSV.encode()))
    zipped(folder / "b.zip", {"b.csv": CSV, "README.txt": "About it"})
    zipped(folder / "images.zip", {"1.png": "", "2.png": ""})
    planned = shards.plan(folder, tmp_path / "scored", ".csv", scoring=None)
    assert {shard.output.name for shard in planned} == {"a.csv.gz.csv", "b.zip.csv"}
