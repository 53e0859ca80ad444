"""The files that labelling tools write give their labels, or a refusal with its cause."""

import json

import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request, inspect, labelled_rows
from emolib.corpora.readers import table
from emolib.prediction.inputs import InputTable
from tests.tables.labelled import NAMES, ROWS, TEXTS, TRUTH, WITH_LISTS, read, spelled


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


def test_label_studio_leaves_that_end_alike_keep_their_paths(save):
    tasks = [task(i, text, annotation({"taxonomy": [[label, "other"], ["basic", "awe"]]})) for i, text, label in ROWS]
    assert read(save(tasks, "export.json"), "Label Studio")[0][TEXTS[0]] == ["anger > other", "awe"]


def test_label_studio_ground_truth_and_reviews(save):
    wrong = {"choices": ["pride"]}
    reviews = [{"accepted": False, "created_at": "2025-02-02"}, {"accepted": True, "created_at": "2025-01-01"}]
    tasks = [
        task(i, text, annotation(wrong), annotation({"choices": [label]}, 2, ground_truth=True))
        for i, text, label in ROWS
    ]
    tasks.append(task(30, "a reviewer thought again", annotation(wrong, reviews=reviews)))
    assert read(save(tasks, "export.json"), "Label Studio") == (TRUTH, {"overruled": 30, "rejected": 1})


@pytest.mark.parametrize("address", ["s3://bucket/{}.txt", "/data/upload/1/clip-{}.wav"])
def test_addresses_are_no_texts(save, address):
    path = save([task(i, address.format(i), annotation({"choices": [label]})) for i, _, label in ROWS], "export.json")
    for opened in (lambda: inspect(Request(path)), lambda: InputTable.open(path)):
        with pytest.raises(EmolibError, match="no column holds texts"):
            opened()


def test_early_label_studio_has_only_its_choices(save):
    records = [
        {"text": text, "feel": {"choices": labels} if labels[1:] else labels[0]} for text, labels in WITH_LISTS.items()
    ]
    assert read(save(records, "min.json"), "Label Studio") == (WITH_LISTS, {})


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


def test_doccano_without_comments(save):
    records = [{"id": i, "text": text, "label": WITH_LISTS[text]} for i, text, _ in ROWS]
    unseen = {"id": 30, "text": "not reached yet", "label": []}
    assert read(save([*records, unseen]), "doccano") == (WITH_LISTS, {"no label": 1})
    records = [record | {"label": "#".join(record["label"])} for record in records]
    assert read(save(records, "export.csv"), None) == (WITH_LISTS, {})


def test_early_doccano_has_an_entry_for_each_user_and_label(save):
    given = {text: [{"label": name, "user": user} for name in WITH_LISTS[text] for user in (1, 2)] for text in TEXTS}
    records = [{"id": i, "text": text, "annotation_approver": None} for i, text, _ in ROWS]
    nested = [record | {"annotations": given[record["text"]]} for record in records]
    flat = [record | each for record in records for each in given[record["text"]]]
    for path in (save(nested), save(flat, "export.csv")):
        assert read(path, "doccano")[0] == WITH_LISTS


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


def test_prodigy_rejections_are_votes(save):
    def asked(text, label, session, answer):
        return {"text": text, "label": label, "_annotator_id": None, "_session_id": session, "answer": answer}

    votes = list(zip("abc", ("accept", "reject", "reject"), strict=True))
    records = [asked(text, label, session, "accept") for _, text, label in ROWS for session in "ab"]
    records += [asked("only one saw pride here", "pride", *vote) for vote in votes]
    assert read(save(records), "Prodigy") == (TRUTH, {"rejected": 2, "no majority": 1})
    assert inspect(Request(save(records))).audit.agreement.texts == 30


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


def test_argilla(save):
    def record(text, values, statuses):
        responses = {"q.responses": values, "q.responses.users": list("abc"[: len(values)]) or None}
        return {"text": text, "q.responses.status": statuses, "label.suggestion": "pride"} | responses

    records = [record(text, ["awe", label, label], ["discarded", "submitted", "submitted"]) for _, text, label in ROWS]
    assert read(save([*records, record("not seen yet", [], [])]), "Argilla") == (TRUTH, {"skipped": 30, "no label": 1})
    records = [{"text": text, "annotation": label, "status": "Validated"} for _, text, label in ROWS]
    records.append({"text": "thrown out", "annotation": "joy", "status": "Discarded"})
    assert read(save(records), "Argilla") == (TRUTH, {"skipped": 1})
    with pytest.raises(EmolibError, match="no column holds labels"):
        read(save([{"text": text, "label.suggestion": label} for _, text, label in ROWS]), None)


def test_stored_columns_without_an_export_are_those_of_a_plain_table(save):
    path = save([{"text": text, "label": label, "_input_hash": i, "answer": "reject"} for i, text, label in ROWS])
    rows = table.read(path, table.Options(text="text", labels=["label"], kind="single"))
    assert spelled(rows) == TRUTH
    assert "Prodigy" in rows.notes[0]
