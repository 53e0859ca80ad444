"""Labelled texts as libraries and scripts store them: Hugging Face, pandas, fastText, lists and folders."""

import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request, inspect
from tests.tables.labelled import LABELS, NAMES, ROWS, TEXTS, TRUTH, WITH_LISTS, read

LISTS = {
    "tuple": lambda labels: str(tuple(labels)),
    "set": lambda labels: str(set(labels)),
    "PostgreSQL": lambda labels: "{" + ",".join(labels) + "}",
    "R": lambda labels: f"c({json.dumps(labels)[1:-1]})" if labels[1:] else labels[0],
}


@pytest.mark.parametrize("form", LISTS)
def test_lists_as_other_programs_print_them(save, form):
    records = [{"text": text, "labels": LISTS[form](labels)} for text, labels in WITH_LISTS.items()]
    assert read(save(records, "lists.csv"), None) == (WITH_LISTS, {})


def test_labels_with_weights_are_refused(save):
    with pytest.raises(EmolibError, match="holds scores"):
        read(save([{"text": text, "label": f"{label}:0.{i % 2 + 1}"} for i, text, label in ROWS]), None)


def test_an_annotators_few_remarks_are_not_the_texts(save):
    def records(name):
        return [{"story": text, name: "" if i % 9 else f"not sure of {i}", "label": label} for i, text, label in ROWS]

    assert read(save(records("notes")), None) == (TRUTH, {})
    with pytest.raises(EmolibError, match="may be under story, comment"):
        read(save(records("comment")), None)


@pytest.mark.parametrize("several", [False, True])
def test_hugging_face_class_label(tmp_path, several):
    names = NAMES[::-1]
    feature = {"names": names, "_type": "ClassLabel"}
    codes = [names.index(label) for label in LABELS] + [-1]
    if several:
        feature = {"feature": feature, "_type": "List"}
        codes = [list(map(names.index, labels)) for labels in WITH_LISTS.values()] + [None]
    metadata = {"huggingface": json.dumps({"info": {"features": {"y": feature}}})}
    pq.write_table(pa.table({"text": [*TEXTS, "held back"], "y": codes}, metadata=metadata), tmp_path / "train.parquet")
    assert read(tmp_path / "train.parquet", "Hugging Face") == (WITH_LISTS if several else TRUTH, {"no label": 1})


def test_minus_one_among_codes_without_names_is_a_question(save):
    path = save([{"text": text, "label": i % 4 - 1} for i, text, _ in ROWS])
    with pytest.raises(EmolibError, match="-1 may mean no label"):
        read(path, None)
    assert read(path, None, kind="single")[0][TEXTS[0]] == ["-1"]
    assert read(save([{"text": text, "label": i % 3 - 1} for i, text, _ in ROWS]), None)[0][TEXTS[0]] == ["-1"]


def test_a_row_for_each_text_and_label_is_refused(save):
    records = [
        {"text": text, "emotion": name, "value": int(name == label)} for _, text, label in ROWS for name in NAMES
    ]
    with pytest.raises(EmolibError, match="every text has a row for each label"):
        read(save(records), None)


@pytest.mark.parametrize("orient", ["columns", "index", "split", "list"])
def test_json_as_pandas_writes_it(tmp_path, orient):
    frame = pd.DataFrame({"text": TEXTS, "label": LABELS})
    document = json.dumps(frame.to_dict(orient)) if orient == "list" else frame.to_json(orient=orient)
    (tmp_path / "table.json").write_text(document)
    assert read(tmp_path / "table.json", None) == (TRUTH, {})


FASTTEXT = [
    "{labels} {text}",
    "{labels}\t{text}",
    "{labels} , {text}",
    "{text} {labels}",
    '"{labels} {text}"',
    '"{text}",{labels}',
    "7\t{text}\t{labels}",
]


def test_fasttext_labels_joined_by_commas(tmp_path):
    lines = (",".join(f"__label__{name}" for name in WITH_LISTS[text]) + f" ;) {text}" for text in TEXTS)
    (path := tmp_path / "data.txt").write_text("\n".join(lines))
    assert read(path, "fastText")[0] == {f";) {text}": labels for text, labels in WITH_LISTS.items()}


@pytest.mark.parametrize("form", FASTTEXT)
@pytest.mark.parametrize("truth", [TRUTH, WITH_LISTS])
def test_fasttext(tmp_path, form, truth):
    lines = (form.format(labels=" ".join(f"__label__{name}" for name in truth[text]), text=text) for text in TEXTS)
    (path := tmp_path / "data.train").write_text("\n".join(lines))
    assert read(path, "fastText") == (truth, {})


@pytest.fixture
def class_folders(tmp_path):
    for i, text, label in ROWS:
        (tmp_path / "texts" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / label / f"{i}.txt").write_text(text + "\n", ("utf-8", "utf-16")[i % 2])
    (tmp_path / "texts" / "README.txt").write_text("What is in here")
    (tmp_path / "texts" / "joy" / ".DS_Store").write_bytes(b"\0\0\0\1")
    return tmp_path / "texts"


def test_a_folder_for_each_class(class_folders):
    assert read(class_folders, None) == (TRUTH, {})
    with pytest.raises(EmolibError, match="give the others with --dev and --test"):
        inspect(Request(class_folders.parent))


def test_texts_and_labels_in_two_files_are_to_be_joined(tmp_path):
    (tmp_path / "train_text.txt").write_text("\n".join(f"{text} #happy" for text in TEXTS))
    (tmp_path / "train_labels.txt").write_text("\n".join(LABELS))
    for path in (tmp_path, tmp_path / "train_text.txt"):
        with pytest.raises(EmolibError, match=r"join them first: `paste"):
            inspect(Request(path))
