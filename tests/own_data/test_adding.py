"""`emolib add FILE`, and what becomes of the file afterwards."""

import os
import shutil
import time
from pathlib import Path

import openpyxl
import pandas as pd
import psutil
import pytest
from PIL import Image

from emolib.base.errors import EmolibError
from emolib.cli import describe
from emolib.corpora.audit import Audit
from emolib.corpora.inspection import Request
from emolib.corpus import Corpus
from emolib.workspace import params, paths
from emolib.workspace.add import file_stability, originals, own_data

COPY = Path("inputs/my_reviews/My Reviews.csv")


@pytest.fixture
def original(workspace, dvc_calls, reviews, tmp_path):
    path = tmp_path / COPY.name
    reviews[["review", "feeling", "valence"]].to_csv(path, index=False)
    return path


def add(path, name=None, methods=("linear",), **options):
    return own_data.add(Request(path, options), name, list(methods))


def built(workspace, name="my_reviews"):
    workspace.build("ingest")
    return Corpus.read(paths.CORPORA / name), Audit.read(paths.CORPORA / name)


def append(path, text, age=600):
    with path.open("a") as file:
        file.write(text)
    os.utime(path, (time.time() - age,) * 2)


def test_the_choices_are_written_down(original, dvc_calls):
    assert add(original, methods=()).experiments == ["linear-my_reviews", "encoder-my_reviews"]
    assert params.params().experiments["encoder-my_reviews"].layers == 0
    options = {"file": COPY.name, "text": "review", "labels": ["feeling"], "kind": "single", "language": "en"}
    assert params.document()["corpora"] == {
        "my_reviews": {"reader": "table", "path": "inputs/my_reviews", "options": options, "cross_validate_up_to": 2000}
    }
    assert params.document()["sources"] == []
    assert COPY.read_bytes() == original.read_bytes()
    assert dvc_calls == [("add", str(COPY.parent))]


@pytest.mark.parametrize(
    ("options", "method"),
    [
        ({"kind": "multi"}, "meda"),
        ({"labels": ["valence"]}, "ensemble"),
        ({"labels": ["feeling", "valence"]}, "ensemble"),
    ],
)
def test_a_papers_method_can_be_asked_for(original, options, method):
    assert add(original, methods=[method], **options).experiments == [f"{method}-my_reviews"]
    assert params.params().experiments[f"{method}-my_reviews"].features == f"{method}-my_reviews"


def test_a_users_method_without_a_recipe_gets_the_inputs_that_it_needs(original):
    folder = Path("plugins/methods/mine")
    folder.mkdir(parents=True)
    (folder / "params.py").write_text(
        "from emolib.training.params import Experiment\n"
        "class Params(Experiment):\n"
        "    needs = ('features', 'lexicon')\n"
        "    headline: str = 'mine'\n"
    )
    (name,) = add(original, methods=["mine"]).experiments
    listed = params.params()
    experiment = listed.experiments[name]
    assert (experiment.features, experiment.lexicon, experiment.targets) == (name, name, None)
    assert list(listed.features[name].build) == ["words"]


def test_adding_again_keeps_edits_and_replaces_what_no_longer_suits(original):
    add(original, methods=["linear", "edl"])
    edited = paths.PARAMS.read_text().replace("language: en", "language: de")
    paths.PARAMS.write_text(
        edited.replace("    reader: table\n", "    split: {test: 0.3}  # mine\n    reader: table\n")
    )
    added = add(original, methods=(), labels=["valence"])
    assert (added.removed, added.experiments) == (["edl-my_reviews"], ["linear-my_reviews", "encoder-my_reviews"])
    options = params.params().corpora["my_reviews"].options
    assert (options.kind, options.language) == ("regression", "de")
    assert "{test: 0.3}  # mine" in paths.PARAMS.read_text()


def test_a_refusal_changes_nothing(original, tmp_path):
    before = paths.PARAMS.read_text()
    (few := tmp_path / "few.csv").write_text("text,label\nWhat a day,joy\nOh no,fear\n")
    for message, arguments in {
        "too few": (few,),
        "methods that suit these labels are edl, encoder, ensemble, linear": (original, None, ["magic"]),
        "cannot name a corpus": (original, "../up"),
    }.items():
        with pytest.raises(EmolibError, match=message):
            add(*arguments)
    assert paths.PARAMS.read_text() == before and not paths.INPUTS.exists()


def test_another_file_of_the_same_name_does_not_replace_the_first(original, tmp_path):
    add(original)
    (other := tmp_path / "my reviews.tsv").write_text(original.read_text())
    with pytest.raises(EmolibError, match="add --name my_reviews"):
        add(other)


def test_images_come_along(workspace, original, reviews, tmp_path):
    (tmp_path / "photos").mkdir()
    for name in ("photos/a.png", "b.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    cells = ["photos\\a.png", str(tmp_path / "b.png"), "lost.png"]
    reviews[["review", "feeling"]][:90].assign(photo=cells * 30).to_csv(original, index=False)
    experiment = add(original, methods=(), image="photo").experiments[1]
    assert list(params.params().features[experiment].build) == ["images"]
    rows = built(workspace)[0].rows
    found = rows.loc[rows["image_hash"] != "", "image"]
    assert len(found) == 60 and all(Path(image).is_relative_to(COPY.parent) for image in found)
    Image.new("RGB", (8, 8)).save(tmp_path / "b.png")
    assert originals.take_in_changed() == ["my_reviews"]


def test_a_changed_original_is_taken_in_once(original, dvc_calls):
    add(original)
    assert originals.take_in_changed() == []
    append(original, "A brand new row,joy,4\n")
    assert originals.take_in_changed() == ["my_reviews"]
    assert COPY.read_bytes() == original.read_bytes() and len(dvc_calls) == 2
    assert originals.take_in_changed() == []


def test_an_original_that_is_being_written_waits(original, monkeypatch, capsys):
    add(original)
    before = COPY.read_bytes()
    append(original, "Half of a row,jo", age=10)
    assert originals.take_in_changed() == []
    append(original, "y,4\n", age=0)
    with monkeypatch.context() as patch:
        patch.setattr(file_stability.time, "sleep", lambda seconds: append(original, "And more,joy,4\n", age=0))
        assert originals.take_in_changed() == []
    append(original, "")
    if psutil.LINUX:
        with original.open("a"):
            assert originals.take_in_changed() == []
    assert COPY.read_bytes() == before and "still being written" in capsys.readouterr().err
    assert originals.take_in_changed() == ["my_reviews"]


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda path: path.unlink(), "is gone"),
        (
            lambda path: (path.write_text("other,columns\nhello there,1\n"), append(path, "")),
            'no column is named "review"',
        ),
        (lambda path: (append(COPY, "Mine,joy,4\n"), append(path, "Theirs,joy,4\n")), "both edited"),
    ],
)
def test_the_copy_survives_a_mishap(original, capsys, mishap, message):
    add(original)
    mishap(original)
    before = COPY.read_bytes()
    assert originals.take_in_changed() == []
    assert COPY.read_bytes() == before and message in capsys.readouterr().err


def test_the_user_can_keep_an_edited_copy(original, capsys):
    add(original)
    append(COPY, "Mine,joy,4\n")
    append(original, "Theirs,joy,4\n")
    add(COPY.resolve())
    assert originals.take_in_changed() == [] and "Mine" in COPY.read_text() and not capsys.readouterr().err


def test_planted_mistakes_are_suspected_and_can_be_corrected(workspace, original, reviews):
    right = reviews[["feeling"]].assign(review=reviews["review"] + " Such " + reviews["feeling"] + ".")
    planted = right.index[right["feeling"] == "joy"][:10]
    right.assign(feeling=right["feeling"].mask(right.index.isin(planted), "disgust")).to_csv(original, index=False)
    add(original)
    workspace.build("ingest", "preprocess", "suspect")
    before = Corpus.read(paths.CORPORA / "my_reviews")

    book = openpyxl.load_workbook(paths.SUSPECTS / "my_reviews.xlsx")
    found = list(book.active.iter_rows(min_row=2, max_row=11))
    assert {(row[1].value, row[3].value) for row in found} == {(text, "joy") for text in right["review"][planted]}
    for row in found:
        row[-1].value = "Joy "
    book.save(COPY.with_name("corrections-1.xlsx"))
    after, _ = built(workspace)
    changed = (after.targets != before.targets).any(1)
    assert set(after.rows["id"][changed]) == {row[0].value for row in found}
    assert after.targets[changed, after.tasks.targets.index("joy")].all()
    assert after.rows.equals(before.rows)


def test_a_second_round_of_corrections_keeps_the_first(workspace, original):
    add(original)
    mine, made = COPY.with_name("corrections.xlsx"), {}
    COPY.with_name("corrections.csv").write_text("id,text,correction\ngone,An old text,joy\n")
    for _ in range(3):
        workspace.build("ingest", "preprocess", "suspect")
        shutil.copyfile(paths.SUSPECTS / "my_reviews.xlsx", mine)
        book = openpyxl.load_workbook(mine)
        lines = list(book.active.iter_rows(min_row=2))
        assert {line[0].value: line[-1].value for line in lines if line[-1].value} == made | {"gone": "joy"}
        assert len({line[0].value for line in lines}) == len(lines)
        for line, wanted in zip(lines, ["drop", *(line[3].value for line in lines[1:5])], strict=False):
            made[line[0].value] = line[-1].value = wanted
        book.save(mine)
    corpus, audit = built(workspace)
    labels = dict(zip(corpus.rows["id"], (corpus.tasks.targets[i] for i in corpus.targets.argmax(1)), strict=True))
    assert len(made) == 15 and audit.dropped["dropped by a correction"] == 3
    assert {key: labels.get(key, "drop") for key in made} == made


def test_a_label_that_corrections_bring_in_needs_a_training_row(workspace, original):
    add(original)
    paths.PARAMS.write_text(paths.PARAMS.read_text().replace("up_to: 2000", "up_to: 0"))
    first = built(workspace)[0].rows.groupby("split")["id"].first()
    corrections = COPY.with_name("corrections.csv")
    corrections.write_text(f"id,correction\n{first['test']},guilt\n")
    with pytest.raises(EmolibError, match="no training row has 'guilt'"):
        built(workspace)
    append(corrections, f"{first['train']},guilt\n")
    corpus, _ = built(workspace)
    assert corpus.targets[:, corpus.tasks.targets.index("guilt")].sum() == 2


def test_a_folder_of_classes_is_copied_and_followed(workspace, dvc_calls, reviews, tmp_path, monkeypatch):
    monkeypatch.setattr(file_stability, "QUIET", 0)
    for i, (text, label) in enumerate(zip(reviews["review"], reviews["feeling"], strict=True)):
        (tmp_path / "sorted" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "sorted" / label / f"{i}.txt").write_text(text, "utf-8")
    add(tmp_path / "sorted")
    assert built(workspace, "sorted")[1].labels == reviews["feeling"].value_counts().to_dict()
    (tmp_path / "sorted" / label / "new.txt").write_text("One more came in overnight")
    assert originals.take_in_changed(strict=True) == ["sorted"]
    assert built(workspace, "sorted")[1].rows == len(reviews) + 1


def test_a_packed_export_is_built_as_it_was_shown(workspace, dvc_calls, reviews, tmp_path):
    asked = reviews[["review", "feeling"]].set_axis(["text", "label"], axis=1)
    answers = [
        asked.assign(answer=answer, _annotator_id=who) for who, answer in enumerate(["accept", "accept", "reject"])
    ]
    pd.concat(answers).to_json(tmp_path / "asked.jsonl.gz", orient="records", lines=True)
    shown = add(tmp_path / "asked.jsonl.gz").inspection
    audit = built(workspace, "asked")[1]
    assert audit == shown.audit
    assert (audit.rows, audit.dropped, audit.agreement.alpha) == (len(reviews), {"rejected": len(reviews)}, 1)
    lines = "\n".join(describe.as_lines(shown))
    assert "Prodigy" in lines and "Krippendorff's alpha 1.00" in lines
