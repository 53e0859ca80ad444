"""The fixtures are our own words in each corpus's shape."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.corpora.ingest import usable
from emolib.corpora.params import CorpusParams


def read(reader, folder, files, labels=None):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return usable(CorpusParams(reader=reader, path=str(folder)).read(), labels)


def pairs(rows):
    return list(zip(rows.frame["text"], [rows.tasks[0].targets[i] for i in rows.targets.argmax(1)], strict=True))


def test_tec_texts_may_hold_tabs_colons_and_entities(tmp_path):
    lines = "1:\ttea &amp; toast\t:: at last \t:: joy\n1:\tnull\t:: fear\r\n"
    assert pairs(read("tec", tmp_path, {"x-tweets-clean.txt": lines})) == [
        ("tea & toast :: at last", "joy"),
        ("null", "fear"),
    ]


@given(st.lists(st.text(st.characters(exclude_characters="\n", codec="utf-8"), max_size=12), min_size=1, max_size=5))
def test_only_a_line_feed_ends_a_row(tmp_path_factory, texts):
    lines = "".join(f"{number}:\ta{text}\x85\u2028z\t:: joy\n" for number, text in enumerate(texts))
    assert len(read("tec", tmp_path_factory.mktemp("tec"), {"x-tweets-clean.txt": lines}).frame) == len(texts)


def databank(separator, *records):
    header = ["ID", *"x" * 35, "Field1", "Field3", "Field2", "MYKEY", "SIT", "STATE"]
    rows = [["1"] * 36 + [label, "1", "1", f"k{i}", text, "1"] for i, (label, text) in enumerate(records)]
    return "".join(separator.join(row) + ("|\n" if separator == "|" else "\r\n") for row in [header, *rows])


@pytest.mark.parametrize(
    "files",
    [
        {
            "isear.csv": databank(
                "|", ("joy", 'They called me \\the best\\", á|twice."'), ("guilt", "I forgot, á again.")
            )
        },
        {
            "isear_databank.csv": "\ufeff"
            + databank(",", ("joy", '"They called me ""the best"", á\ntwice."'), ("guilt", '"I forgot, again."'))
        },
        {"ISEAR.csv": 'joy,"They called me ""the best"",  \ntwice.",\nguit,I forgot, again.\n'},
    ],
)
def test_isear_reads_alike_in_its_three_layouts(tmp_path, files):
    assert pairs(read("isear", tmp_path, files)) == [
        ('They called me "the best", twice.', "joy"),
        ("I forgot, again.", "guilt"),
    ]


def test_fairy_tales_skip_story_headers_and_keep_quotation_marks(tmp_path):
    lines = '3@2@"Begone," growled the miller.\nagree-sent/the_mill.agree\n3@7@A fox @ the door!\n'
    expected = [('"Begone," growled the miller.', "anger"), ("A fox @ the door!", "surprise")]
    assert pairs(read("fairy_tales", tmp_path, {"A4labsagree.txt": lines})) == expected


def test_labels_left_out_are_counted(tmp_path):
    lines = "late again\t\t0\nhugs\t\t3\nsunny\t\t2\nmore hugs\t\t3\n"
    rows = read("cbet", tmp_path, {"CBET-single.txt": lines}, labels=("anger", "joy"))
    assert pairs(rows) == [("late again", "anger"), ("sunny", "joy")]
    assert rows.dropped == {"label left out: love": 2}


def test_the_full_cbet_layout(tmp_path):
    lines = "id,text,anger,fear,joy,love,sadness,surprise,thankfulness,disgust,guilt\n"
    lines += '1,"ugh, mould",0,0,0,0,0,0,0,1,0\n2,both,0,0,1,1,0,0,0,0,0\n'
    rows = read("cbet", tmp_path, {"CBET.csv": lines})
    assert pairs(rows) == [("ugh, mould", "disgust")] and rows.dropped == {"several labels": 1}


def test_semeval_headlines_become_distributions(tmp_path):
    files = {
        "a_trial.xml": '<corpus>\n<instance id="1">Salt & vinegar win</instance>\n'
        '<instance id="2">Agenda</instance>\n</corpus>',
        "a_trial.emotions.gold": "2 0 0 0 0 0 0\n1 0 0 0 60 0 20 \n",
        "a_test.xml": '<instance id="3">Bridge shut</instance>',
        "a_test.emotions.gold": "3 5 0 5 0 0 0\n",
    }
    rows = read("semeval2007", tmp_path, files)
    assert rows.frame[["text", "split"]].to_numpy().tolist() == [
        ["Salt & vinegar win", "train"],
        ["Bridge shut", "test"],
    ]
    assert rows.targets.tolist() == [[0, 0, 0, 0.75, 0, 0.25], [0.5, 0, 0.5, 0, 0, 0]]
    assert rows.dropped == {"no label": 1}


@pytest.mark.parametrize(
    ("reader", "files", "message"),
    [
        ("tec", {"x-tweets-clean.txt": "1:\tfine\t:: joy\ncut of"}, "line 2: expected"),
        ("tec", {"x-tweets-clean.txt": b"1:\tfine\t:: joy\n2:\tcaf\xe9\t:: joy"}, "line 2: this is not utf-8"),
        ("tec", {"other.txt": ""}, "no file here is named like"),
        ("isear", {"ISEAR.csv": "joy,fine\nbored,meh\n"}, "line 2: .*'bored'"),
        ("cbet", {"CBET.csv": "tweet,joy\n"}, "no column is named"),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, reader, files, message):
    with pytest.raises(EmolibError, match=message):
        read(reader, tmp_path, files)
