"""A build never passes over an edit to an added file, and never takes in a bad one."""

import os
import shutil
import sys
import time
from pathlib import Path

import pytest

from emolib.base.errors import EmolibError
from emolib.base.files import digest, read_json, write_json
from emolib.corpora.inspection import Request
from emolib.corpus import Corpus
from emolib.workspace import git, paths
from emolib.workspace.add import originals, own_data, provenance, remove
from emolib.workspace.history.diff import stale_stages
from emolib.workspace.run.executor import Build
from emolib.workspace.template import pipeline_files

COPY = Path("inputs/notes/notes.csv")
LABELS = ("anger", "fear", "joy")


def table(rows=90):
    return "text,label\n" + "".join(f"w{i}a w{i}b w{i}c felt {LABELS[i % 3]},{LABELS[i % 3]}\n" for i in range(rows))


def save(path, text):
    """The file is dated back, so that nothing waits for it to stand still."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (time.time() - 600,) * 2)
    return path


def add(path, name=None, **options):
    return own_data.add(Request(path, options), name, ["linear"])


def copy_workspace(source, target, monkeypatch, into="."):
    shutil.copytree(source, target, symlinks=True)
    monkeypatch.chdir(target / into)


def test_plain_dvc_builds_from_an_edit_stops_at_a_bad_one_and_idles_cleanly(workspace, tmp_path):
    original = save(tmp_path / "notes.csv", table())
    add(original)
    build = Build(["ingest"])
    for name in build.plan:
        build.run(name, print)
    recorded = Path("dvc.lock").read_text()
    assert "Running stage 'ingest" not in workspace.dvc("repro", "ingest").stdout
    assert Path("dvc.lock").read_text() == recorded and provenance.STAGE not in stale_stages()

    save(original, table(120))
    assert stale_stages()[0] == provenance.STAGE
    workspace.dvc("repro", "ingest")
    assert len(Corpus.read(paths.CORPORA / "notes")) == 120

    save(original, table(60) + "one,cell,too many\n" * 60)
    stopped = workspace.dvc("repro", "ingest", check=False)
    assert stopped.returncode and f"notes stays as it is: {original}: too many rows are ragged" in stopped.stderr
    assert COPY.read_text() == table(120)

    provenance.FILE.unlink()  # as in a clone
    workspace.run("git", "add", "--all")
    assert "Running stage 'ingest" not in workspace.dvc("repro", "ingest").stdout
    assert workspace.run("git", "diff", "--stat").stdout == ""


def test_an_idle_look_imports_nothing_heavy(workspace, dvc_calls, tmp_path):
    add(save(tmp_path / "notes.csv", table()))
    imports = workspace.run(sys.executable, "-X", "importtime", "-m", "tasks.take_in").stderr
    assert not {"numpy", "pandas", "pydantic", "dvc"} & set(imports.split())


def test_a_repointed_link_is_followed(workspace, dvc_calls, tmp_path):
    link = tmp_path / "notes.csv"
    link.symlink_to(save(tmp_path / "january.csv", table()))
    add(link)
    link.unlink()
    link.symlink_to(save(tmp_path / "february.csv", table(120)))
    assert provenance.changed_originals() == {"notes": link}
    assert originals.take_in_changed() == ["notes"] and COPY.read_text() == table(120)
    assert provenance.settled()


@pytest.mark.parametrize("noted_by_an_older_release", [False, True])
def test_a_copied_workspace_follows_its_own_file(
    workspace, dvc_calls, tmp_path, monkeypatch, noted_by_an_older_release
):
    first = save(workspace.root / "notes.csv", table())
    add(first)
    if noted_by_an_older_release:
        write_json(provenance.FILE, {str(COPY): {"path": str(first), "versions": [digest(first)]}})
        provenance.SWITCH.unlink()
    copy_workspace(workspace.root, tmp_path / "second", monkeypatch)
    pipeline_files.refresh()
    assert "[originals]" in provenance.SWITCH.read_text()
    save(first, table(150))
    assert provenance.changed_originals() == {}
    save(Path("notes.csv"), table(120))
    assert originals.take_in_changed() == ["notes"] and COPY.read_text() == table(120)


@pytest.mark.parametrize("run_before_the_edit", [True, False])
def test_a_file_copied_beside_its_workspace(workspace, dvc_calls, tmp_path, monkeypatch, run_before_the_edit):
    copy_workspace(workspace.root, tmp_path / "old/study", monkeypatch)
    add(save(Path("../notes.csv"), table()))
    copy_workspace(tmp_path / "old", tmp_path / "new", monkeypatch, into="study")
    if run_before_the_edit:
        assert not provenance.settled() and originals.take_in_changed(strict=True) == []
    twin = save(tmp_path / "new/notes.csv", table(120))
    assert provenance.changed_originals() == {"notes": twin}
    if run_before_the_edit:
        originals.take_in_changed(strict=True)
    else:
        with pytest.raises(EmolibError, match="was copied or moved"):
            originals.take_in_changed(strict=True)
        add(twin)
    assert COPY.read_text() == table(120) and provenance.settled()


def with_split(held_out):
    lines = table().splitlines()[1:]
    splits = ["test" if line.endswith(held_out) or i % 5 == 0 else "train" for i, line in enumerate(lines)]
    return "text,label,split\n" + "".join(f"{line},{split}\n" for line, split in zip(lines, splits, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_split("nothing") + "one,cell,too,many\n" * 40, "too many rows are ragged"),
        (with_split("fear"), "no training row has 'fear'"),
        (with_split("nothing") + "just this once,guilt,test\n", "no training row has 'guilt'"),
        (with_split("nothing").replace(",anger,", ",joy,").replace(",fear,", ",joy,"), "every row has the label 'joy'"),
    ],
    ids=["ragged", "absent from training", "rare and absent", "one label"],
)
def test_a_new_version_is_refused_as_add_refuses_it(workspace, dvc_calls, tmp_path, capsys, text, message):
    original = save(tmp_path / "notes.csv", with_split("nothing"))
    add(original)
    save(original, text)
    with pytest.raises(EmolibError, match=message):
        add(original)
    assert originals.take_in_changed() == [] and message in capsys.readouterr().err
    assert COPY.read_text() == with_split("nothing")
    save(COPY, text)
    with pytest.raises(EmolibError, match=message):
        workspace.build("ingest")


def test_rare_labels_that_our_split_holds_out_are_let_through(workspace, dvc_calls, tmp_path, monkeypatch):
    monkeypatch.setattr("emolib.corpora.inspection.SMALL", 0)
    rare = "".join(f"r{i}x r{i}y r{i}z,{letter * 5}\n" for i, letter in enumerate("bcdeghiklmnopqrstuvw"))
    corpus = add(save(tmp_path / "notes.csv", table(300) + rare)).inspection.corpus
    assert not corpus.targets[corpus.rows["split"] == "train"].any(0).all()


def test_the_original_of_a_removed_corpus_stops_nothing(workspace, dvc_calls, tmp_path):
    add(original := save(tmp_path / "notes.csv", table()))
    remove.remove("notes")
    save(original, "broken")
    assert provenance.settled()


def test_adding_again_keeps_an_edited_copy(workspace, dvc_calls, tmp_path):
    add(original := save(tmp_path / "notes.csv", table()))
    save(COPY, table(99))
    added = add(original, language="de")
    assert (added.kept_copies, len(added.inspection.corpus)) == ([COPY], 99)
    save(original, table(120))
    with pytest.raises(EmolibError, match="both edited"):
        add(original)
    add(COPY)
    save(original, table(150))
    assert originals.take_in_changed() == [] and COPY.read_text() == table(99)
    COPY.unlink()
    add(original)
    assert COPY.read_text() == table(150)


def test_adding_an_unedited_copy_does_not_pass_over_a_new_version(workspace, dvc_calls, tmp_path):
    add(original := save(tmp_path / "notes.csv", table()))
    save(original, table(120))
    add(COPY, language="de")
    assert originals.take_in_changed() == ["notes"] and COPY.read_text() == table(120)


def test_a_clone_replaces_only_a_copy_that_is_recorded(workspace, tmp_path):
    add(original := save(tmp_path / "notes.csv", table()))
    workspace.run("git", "add", "--all")
    workspace.run("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "Add notes")
    provenance.FILE.unlink()
    save(original, table(120))
    save(COPY, table(99))
    with pytest.raises(EmolibError, match="both edited"):
        add(original, "notes")
    save(COPY, table())
    add(original, "notes")
    assert COPY.read_text() == table(120) and list(read_json(provenance.FILE)) == [str(COPY)]


def test_a_clone_does_not_replace_a_folder_that_was_edited(workspace, tmp_path):
    for i in range(30):
        save(tmp_path / f"notes/{LABELS[i % 3]}/{i}.txt", f"w{i}a w{i}b w{i}c felt {LABELS[i % 3]}")
    add(tmp_path / "notes")
    git.commit("Add notes", ".")
    provenance.FILE.unlink()
    text = next(COPY.parent.rglob("0.txt"))
    before = text.read_text()
    save(text, "without the name of a customer")
    save(tmp_path / "notes/joy/new.txt", "one more text")
    with pytest.raises(EmolibError, match="both edited"):
        add(tmp_path / "notes", "notes")
    save(text, before)
    assert len(add(tmp_path / "notes", "notes").inspection.corpus) == 31


PHOTO = COPY.with_name("0.png")


def with_photos(path, rows=90, picture="first"):
    """Nothing here opens an image, so any bytes will do."""
    for i in range(3):
        save(path.with_name(f"{i}.png"), f"{picture} {i}")
    lines = table(rows).splitlines()[1:]
    return save(path, "text,label,photo\n" + "".join(f"{line},{i % 3}.png\n" for i, line in enumerate(lines)))


def test_an_edited_image_outlasts_new_versions_of_its_table_and_of_other_images(workspace, dvc_calls, tmp_path):
    add(original := with_photos(tmp_path / "notes.csv"), image="photo")
    save(PHOTO, "with the face blurred")
    assert originals.take_in_changed(strict=True) == []
    assert add(original).kept_copies == [PHOTO]
    with_photos(original, 120)
    save(tmp_path / "1.png", "retaken")
    assert originals.take_in_changed(strict=True) == ["notes"] and provenance.settled()
    assert COPY.with_name("1.png").read_text() == "retaken"
    add(with_photos(tmp_path / "february.csv", 150), "notes")
    assert PHOTO.read_text() == "with the face blurred"
    assert COPY.with_name("1.png").read_text() == "first 1"


@pytest.mark.parametrize("keep", [True, False])
def test_an_image_that_was_edited_in_both_places_is_a_question(workspace, dvc_calls, tmp_path, keep):
    add(original := with_photos(tmp_path / "notes.csv"), image="photo")
    save(PHOTO, "with the face blurred")
    before = COPY.read_text()
    with_photos(original, 120, picture="second")
    for attempt in (lambda: add(original), lambda: originals.take_in_changed(strict=True)):
        with pytest.raises(EmolibError, match=r"0\.png would replace inputs/notes/0\.png"):
            attempt()
    assert (COPY.read_text(), COPY.with_name("1.png").read_text()) == (before, "first 1")
    if keep:
        add(COPY)
    else:
        PHOTO.unlink()
    originals.take_in_changed(strict=True)
    assert PHOTO.read_text() == ("with the face blurred" if keep else "second 0")
    assert COPY.read_text() == original.read_text() and provenance.settled()


def test_the_images_of_two_tables_do_not_replace_each_other(workspace, dvc_calls, tmp_path):
    train = with_photos(tmp_path / "train/notes.csv")
    test = with_photos(tmp_path / "test/held.csv", picture="other")
    save(test, test.read_text().replace("\nw", "\nv"))
    with pytest.raises(EmolibError, match="different images that the tables call by one name"):
        own_data.add(Request(train, {"image": "photo"}, test=test), None, ["linear"])
    assert not COPY.parent.exists()
