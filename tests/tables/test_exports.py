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
from emolib.prediction.inputs import InputTable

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


def test_ticked_boxes_of_mechanical_turk_are_named_once(save):
    boxes = [{f"Answer.{name}.{name}": name == label for name in NAMES} for label in LABELS]
    records = [{"HITId": f"H{i}", "Description": "Say what you see", "Input.story": text} for i, text, _ in ROWS]
    path = save(list(map(dict.__or__, records, boxes)), "batch.csv")
    assert read(path, "Mechanical Turk") == (TRUTH, {})
    assert InputTable.open(path).text == "Input.story"


CROWDS = {
    "Appen": lambda i, text, label, worker, fit: {
        "_unit_id": i,
        "_golden": False,
        "_tainted": not fit,
        "_worker_id": worker,
        "pick": label,
        "pick_gold": label if i < 3 else "",
        "story": text,
    },
    "Toloka": lambda i, text, label, worker, fit: {
        "INPUT:story": text,
        "OUTPUT:pick": label,
        "GOLDEN:pick": label if i < 3 else "",
        "ASSIGNMENT:worker_id": worker,
        "ASSIGNMENT:status": "APPROVED" if fit else "REJECTED",
    },
}


@pytest.mark.parametrize("tool", CROWDS)
def test_other_crowds(save, tool):
    records = [CROWDS[tool](*row, worker, True) for row in ROWS for worker in (1, 2)]
    records += [CROWDS[tool](i, text, "pride", 3, False) for i, text, _ in ROWS]
    assert read(save(records, "report.csv"), tool) == (TRUTH, {"rejected": 30})


SURVEYS = {
    "legacy": (
        "Qualtrics",
        "V1,V2,V7,Q1,Q2",
        "ResponseID,ResponseSet,Status,What?,Felt?",
        "R_1,Default Response Set,0",
    ),
    "German": ("Qualtrics", "Status,Progress,ResponseId,Q1,Q2", "Antworttyp,Fortschritt,ID,Was?,Wie?", "IP,50,R_a"),
    "SurveyMonkey": (
        "SurveyMonkey",
        "Respondent ID,Collector ID,Start Date,What happened?,You felt?",
        ",,,Open-Ended Response,Response",
        "1000,42,01/02/2025",
    ),
}


@pytest.mark.parametrize("survey", SURVEYS)
def test_surveys_with_two_header_rows(tmp_path, survey):
    tool, *header, own = SURVEYS[survey]
    lines = [*header, *(f'{own},"{text}",{label}' for _, text, label in ROWS)]
    unanswered = "-99" if tool == "Qualtrics" else ""
    (path := tmp_path / "survey.csv").write_text("\n".join([*lines, f"{own},I would rather not say,{unanswered}"]))
    assert read(path, tool) == (TRUTH, {"further header": 1, "no label": 1})
    scored = InputTable.open(path)
    assert list(map(scored.getter(scored.text), scored.rows()))[:-1] == TEXTS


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
