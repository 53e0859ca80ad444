"""The files that crowd platforms and survey tools write give their labels, or a refusal with its cause."""

import csv
import json

import pandas as pd
import pytest

from emolib.corpora.inspection import Request, inspect, labelled_rows
from emolib.prediction.inputs import InputTable
from tests.tables.labelled import LABELS, NAMES, ROWS, TEXTS, TRUTH, read, spelled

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
