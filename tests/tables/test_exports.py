"""The files that labelling tools write give their labels, or a refusal with its cause."""

import csv
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from emolib.base.errors import EmolibError
from emolib.corpora import ingest
from emolib.corpora.inspection import Request, inspect, labelled_rows
from emolib.corpora.readers import table
from emolib.corpora.user_table.raters import agreement

NAMES = ["anger", "fear", "joy"]
TEXTS = [f"On day {i}, the bus was {('rude', 'dark', 'early')[i % 3]}" for i in range(30)]
LABELS = [NAMES[i % 3] for i in range(30)]
ROWS = list(zip(range(30), TEXTS, LABELS, strict=True))
TRUTH = {text: [label] for _, text, label in ROWS}
WITH_LISTS = {text: sorted({label, "joy"}) if i % 2 else [label] for i, text, label in ROWS}


@pytest.fixture
def save(tmp_path):
    def save(records, name="export.jsonl"):
        path = tmp_path / name
        if name.endswith(".csv"):
            pd.DataFrame(records).to_csv(path, index=False)
        else:
            path.write_text(json.dumps(records) if name.endswith(".json") else "\n".join(map(json.dumps, records)))
        return path

    return save


def spelled(rows):
    names = np.array(rows.tasks[0].targets)
    return {text: list(names[row > 0]) for text, row in zip(rows.frame["text"], rows.targets, strict=True)}


def read(path, tool, **given):
    """Return each text's labels and the dropped rows, which the options that `add` stores must give again."""
    rows, options = labelled_rows(path, {"language": "en"} | given)
    assert options.export == tool
    stored = table.Options(**options.model_dump(mode="json", exclude_defaults=True))
    again = ingest.usable(table.read(path, stored))
    assert (spelled(again), again.dropped) == (spelled(rows), rows.dropped)
    return spelled(rows), rows.dropped


def annotation(value, user=1, control="feel", **fields):
    return {"completed_by": user, "result": [{"from_name": control, "to_name": "text", "value": value}]} | fields


def task(i, text, *annotations):
    guess = annotation({"choices": ["pride"]})
    return {"id": i, "annotations": annotations, "predictions": [guess], "data": {"text": text, "label": "old"}}


def test_label_studio_json(save):
    tasks = [task(i, text, annotation({"choices": [label]})) for i, text, label in ROWS]
    tasks += [
        task(30, "nobody saw this one"),
        task(31, "this was passed over", annotation({"choices": ["joy"]}, was_cancelled=True)),
        task(32, "a reviewer said no", annotation({"choices": ["joy"]}, last_action="rejected")),
    ]
    path = save(tasks, "export.json")
    assert read(path, "Label Studio") == (TRUTH, {"no label": 1, "skipped": 1, "rejected": 1})
    found = inspect(Request(path))
    assert (found.options["text"], found.kind) == ("data.text", "single")


def test_label_studio_taxonomies_and_ratings(save):
    tasks = [task(i, text, annotation({"taxonomy": [["basic", label]]})) for i, text, label in ROWS]
    assert read(save(tasks, "export.json"), "Label Studio")[0] == TRUTH
    tasks = [task(i, text, annotation({"rating": 1 + i % 3}), annotation({"rating": 4}, 2)) for i, text, _ in ROWS]
    rows, _ = labelled_rows(save(tasks, "export.json"), {"kind": "regression"})
    assert rows.targets[:3, 0].tolist() == [2.5, 3, 3.5]


@pytest.mark.parametrize("name", ["export.csv", "min.json"])
def test_label_studio_flat(save, name):
    def cell(labels):
        several = {"choices": labels}
        return labels[0] if len(labels) == 1 else json.dumps(several) if name.endswith("csv") else several

    own = {"annotator": 1, "created_at": "2025-01-02T03:04:05Z", "lead_time": 2.5}
    records = [{"annotation_id": i, "id": i, "feel": cell(WITH_LISTS[text]), "text": text} | own for i, text, _ in ROWS]
    assert read(save(records, name), "Label Studio") == (WITH_LISTS, {})
    with pytest.raises(EmolibError, match="may be under feel, label"):
        read(save([record | {"label": record["id"] % 2} for record in records], name), "Label Studio")


def test_doccano(save):
    records = [{"id": i, "text": text, "label": [label], "Comments": []} for i, text, label in ROWS]
    records.append({"id": 30, "text": "not reached yet", "label": [], "Comments": []})
    assert read(save(records), "doccano") == (TRUTH, {"no label": 1})
    records = [{"id": i, "data": text, "label": "#".join(WITH_LISTS[text])} for i, text, _ in ROWS]
    assert read(save(records, "export.csv"), "doccano") == (WITH_LISTS, {})


SPANS = {
    "doccano": lambda i, text, label: {"id": i, "data": text, "label": [[0, 6, label]]},
    "doccano relations": lambda i, text, label: {
        "id": i,
        "text": text,
        "entities": [{"label": label}],
        "relations": [],
    },
    "Prodigy": lambda i, text, label: {"text": text, "spans": [{"start": 0, "label": label}], "answer": "accept"},
    "Label Studio": lambda i, text, label: task(i, text, annotation({"start": 0, "end": 6, "labels": [label]})),
    "no known tool": lambda i, text, label: {"text": text, "labels": [[0, 6, label]]},
}


@pytest.mark.parametrize("tool", SPANS)
def test_spans_are_refused_as_such(save, tool):
    with pytest.raises(EmolibError, match="holds spans"):
        inspect(Request(save([SPANS[tool](*row) for row in ROWS])))


def test_written_answers_are_no_labels(save):
    tasks = [task(i, text, annotation({"text": [f"Am Tag {i} kam der Bus wieder einmal"]})) for i, text, _ in ROWS]
    with pytest.raises(EmolibError, match='"feel" holds free text'):
        inspect(Request(save(tasks, "export.json")))


def test_prodigy_binary(save):
    def asked(text, label, answer):
        return {"text": text, "label": label, "_input_hash": len(text), "answer": answer}

    records = [asked(text, "pride", "reject") for text in TEXTS] + [asked(TEXTS[0], "awe", "ignore")]
    accepted = [asked(text, label, "accept") for _, text, label in ROWS]
    assert read(save(records + accepted), "Prodigy") == (TRUTH, {"rejected": 30, "skipped": 1})
    accepted = [asked(text, label, "accept") for text, labels in WITH_LISTS.items() for label in labels]
    assert read(save(records + accepted), "Prodigy")[0] == WITH_LISTS

    path = save([asked(text, "joy", "accept" if label == "joy" else "reject") for _, text, label in ROWS])
    with pytest.raises(EmolibError, match="add --label answer"):
        read(path, "Prodigy")
    assert read(path, "Prodigy", labels=["answer"])[0][TEXTS[0]] == ["reject"]


@pytest.mark.parametrize("ids", [NAMES, [0, 1, 2]])
def test_prodigy_choice(save, ids):
    shared = {"options": [{"id": key, "text": name} for key, name in zip(ids, NAMES, strict=True)], "_input_hash": 1}
    records = [{"text": text, "accept": [ids[i % 3]], "answer": "accept"} | shared for i, text, _ in ROWS]
    records.append({"text": "no idea about this", "accept": [], "answer": "ignore"} | shared)
    assert read(save(records), "Prodigy") == (TRUTH, {"skipped": 1})


@pytest.mark.parametrize("name", ["export.jsonl", "written_by_pandas.csv"])
def test_spacy_cats(save, name):
    records = [{"text": text, "cats": {name: float(name in WITH_LISTS[text]) for name in NAMES}} for text in TEXTS]
    assert read(save(records, name), "spaCy") == (WITH_LISTS, {})


ANSWERS = {
    "Answer.how does it feel.label": lambda label: label.title(),
    "Answer.taskAnswers": lambda label: json.dumps([{"feel": {name: name == label for name in NAMES}}]),
}


@pytest.mark.parametrize("answer", ANSWERS)
def test_mechanical_turk(tmp_path, answer):
    rows = [["HITId", "RequesterAnnotation", "WorkerId", "AssignmentStatus", "Input.text", answer, "Approve", "Reject"]]
    for i, text, label in ROWS:
        votes = [(label, "Approved"), (label, "Submitted"), (LABELS[i - 1], "Approved"), (LABELS[i - 1], "Rejected")]
        for worker, (vote, status) in enumerate(votes):
            rows.append([f"H{i}", f"BatchId:{i % 2};", f"W{worker}", status, text, ANSWERS[answer](vote)])
    with (path := tmp_path / "batch.csv").open("w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    assert read(path, "Mechanical Turk") == (TRUTH, {"rejected": 30})
    retyped = pd.read_csv(path).rename(columns=str.upper).replace({"Rejected": "rejected "})
    assert spelled(labelled_rows(retyped, {"language": "en"})[0]) == TRUTH
    shares, _ = labelled_rows(path, {"kind": "distribution"})
    assert shares.targets[0] == pytest.approx([2 / 3, 0, 1 / 3])
    found = inspect(Request(path)).audit.agreement
    assert (found.texts, found.ratings, found.unanimous) == (30, 90, 0)


@pytest.mark.parametrize("name", ["survey.csv", "survey.xlsx"])
def test_qualtrics(tmp_path, name):
    header = ["StartDate", "Status", "Progress", "ResponseId", "Q1", "Q2", "Q3"]
    rows = [["Start Date", "Response Type", "Progress", "Response ID", "What happened,\nin short?", "You felt?", "Sex"]]
    if name.endswith(".csv"):
        rows.append([json.dumps({"ImportId": column}) for column in header])
    extra = len(rows)
    rows += [["2025-01-02 03:04:05", "IP Address", 100, f"R_{i}", text, label, "fm"[i % 2]] for i, text, label in ROWS]
    rows.append(["2025-01-01 03:04:05", "Survey Preview", 100, "R_x", "just trying it out", "joy", "f"])
    frame = pd.DataFrame(rows, columns=header)
    (frame.to_csv if name.endswith(".csv") else frame.to_excel)(tmp_path / name, index=False)
    assert read(tmp_path / name, "Qualtrics") == (TRUTH, {"further header": extra, "preview": 1})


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


@pytest.mark.parametrize("form", ["{labels} {text}", "{labels}\t{text}", "{labels} , {text}", "{text} {labels}"])
@pytest.mark.parametrize("truth", [TRUTH, WITH_LISTS])
def test_fasttext(tmp_path, form, truth):
    lines = (form.format(labels=" ".join(f"__label__{name}" for name in truth[text]), text=text) for text in TEXTS)
    (path := tmp_path / "data.train").write_text("\n".join(lines))
    assert read(path, "fastText") == (truth, {})


def test_stored_columns_without_an_export_are_those_of_a_plain_table(save):
    path = save([{"text": text, "label": label, "_input_hash": i, "answer": "reject"} for i, text, label in ROWS])
    rows = table.read(path, table.Options(text="text", labels=["label"], kind="single"))
    assert spelled(rows) == TRUTH
    assert "Prodigy" in rows.notes[0]


def test_raters_of_a_plain_table_and_their_flag(save):
    records = [
        {"text": text, "rater_id": rater, "example_very_unclear": rater == 2 and i < 5}
        | {name: int(name == label and (rater < 2 or i >= 5)) for name in NAMES}
        for i, text, label in ROWS
        for rater in range(3)
    ]
    assert read(save(records, "raters.csv"), None) == (TRUTH, {})


def test_a_tie_is_counted_and_one_raters_copies_stay(save):
    ratings = [(text, rater, label) for _, text, label in ROWS for rater in "ab"]
    ratings += [("a close call", "a", "joy"), ("a close call", "b", "fear"), (TEXTS[0], "a", LABELS[0])]
    rows, _ = labelled_rows(pd.DataFrame(ratings, columns=["text", "annotator", "label"]), {"language": "en"})
    assert (len(rows.frame), rows.dropped, rows.agreement.unanimous) == (31, {"no majority": 1}, 30)


def test_alpha_has_the_values_of_krippendorffs_example():
    """These are the four observers and twelve units of "Computing Krippendorff's Alpha-Reliability" (2011)."""
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    items = np.array([i for i, unit in enumerate(units) for _ in unit])
    values = np.array([int(value) for unit in units for value in unit])
    assert agreement(np.eye(6)[values], items).alpha == pytest.approx(0.743, abs=5e-4)
    assert agreement(values[:, None].astype(float), items).alpha == pytest.approx(0.849, abs=5e-4)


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
