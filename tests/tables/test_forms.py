"""Each form in which people save a table gives the same corpus as the clean file."""

import csv
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request, inspect
from emolib.tables import Layout, archives, delimited, read_table

PHRASES = {
    "joy": ["We won the raffle, at last", "The café had my favourite cake", "It’s a girl; we are thrilled"],
    "anger": ['He said "later" and never came', "They towed my car | no warning", "None"],
    "fear": ["Footsteps behind me\nand no lights", '"Run, she whispered', 'The board was 6 feet 2"'],
}
CLEAN = [["id", "review", "feeling"]] + [
    [f"r{label[0]}{i}{j}", f"day {j}: {text}" if j else text, label]
    for j in range(8)
    for label, texts in PHRASES.items()
    for i, text in enumerate(texts)
]


def delimit(rows, **options):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | options).writerows(rows)
    return text.getvalue()


def workbook(sheets, corner=(1, 1)):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for y, row in enumerate(rows, corner[0]):
            for x, cell in enumerate(row, corner[1]):
                sheet.cell(y, x, cell)
    book.save(data)
    return data.getvalue()


def records():
    return [dict(zip(CLEAN[0], row, strict=True)) for row in CLEAN[1:]]


TEXT = delimit(CLEAN)
FORMS = {
    "semicolon.csv": delimit(CLEAN, delimiter=";"),
    "tab.tsv": delimit(CLEAN, delimiter="\t"),
    "pipe.txt": delimit(CLEAN, delimiter="|"),
    "bom.csv": TEXT.encode("utf-8-sig"),
    "utf16.txt": delimit(CLEAN, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "utf16_without_bom.csv": TEXT.encode("utf-16-le"),
    "windows.csv": TEXT.encode("cp1252"),
    "crlf.csv": delimit(CLEAN, lineterminator="\r\n"),
    "quote_all.csv": delimit(CLEAN, quoting=csv.QUOTE_ALL),
    "no_last_line_end.csv": TEXT.rstrip(),
    "stray_nul.csv": TEXT.replace("raffle", "raf\0fle", 1),
    "title.csv": "Customer survey\n\n" + TEXT,
    "padded_title.csv": "Customer survey,,\nExported by,the front desk,\n,,\n" + TEXT,
    "sep_line.csv": "sep=;\n" + delimit(CLEAN, delimiter=";"),
    "empty_rows.csv": delimit([*CLEAN[:5], [], ["", "", ""], *CLEAN[5:], [], []]),
    "header_again.csv": delimit([*CLEAN[:40], CLEAN[0], *CLEAN[40:]]),
    "trailing_delimiter.csv": delimit([CLEAN[0], *([*row, ""] for row in CLEAN[1:])]),
    "pandas_index.csv": pd.DataFrame(records()).to_csv(),
    "dates.csv": pd.DataFrame(records()).assign(when=["2024-03-01", "2024-03-02"] * 36).to_csv(index=False),
    "columns_moved.csv": delimit([row[::-1] for row in CLEAN]),
    "rows_moved.csv": delimit([CLEAN[0], *CLEAN[:0:-1]]),
    "sloppy_labels.csv": delimit(
        [CLEAN[0], *([*r[:2], (r[2].upper(), f" {r[2]} ")[i % 2]] for i, r in enumerate(CLEAN[1:]))]
    ),
    "lines.jsonl": "".join(json.dumps(record) + "\n\n" for record in records()),
    "array.json": json.dumps(records(), indent=1),
    "table.parquet": pd.DataFrame(records()).to_parquet(),
    "book.xlsx": workbook({"Data": CLEAN}),
    "offset_book.xlsx": workbook({"Blank": [], "Data": [["Survey"], [], *CLEAN]}, corner=(3, 2)),
    "book_misnamed.csv": workbook({"Data": CLEAN}),
}


@pytest.fixture
def save(tmp_path):
    def save(content, name="file.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def labelled(path, **options):
    corpus = inspect(Request(path, options)).corpus
    return corpus.rows.assign(label=[corpus.tasks.targets[i] for i in corpus.targets.argmax(1)])


def test_the_clean_file_gives_its_rows(save):
    found = labelled(save(TEXT))
    expected = sorted([key, " ".join(text.split()), label] for key, text, label in CLEAN[1:])
    assert found[["id", "text", "label"]].to_numpy().tolist() == expected


@pytest.mark.parametrize("name", FORMS)
def test_a_form_reads_like_the_clean_file(save, name):
    pd.testing.assert_frame_equal(labelled(save(FORMS[name], name)), labelled(save(TEXT)))


def test_without_a_header_columns_go_by_number(save):
    path = save(delimit(row[:0:-1] for row in CLEAN[1:]))
    found = inspect(Request(path))
    assert (found.options["text"], found.options["labels"], found.audit.rows) == (2, [1], 72)
    assert sorted(labelled(path, text="2", labels=["1"])["text"]) == sorted(labelled(save(TEXT, "clean.csv"))["text"])


def test_a_guessed_encoding_is_shown_with_a_sample(save):
    rows = [["文本", "情绪"], *([f"今天第{i}次见到老朋友，真的很开心", "高兴"] for i in range(30))]
    rows += [[f"第{i}次丢了钱包，心里非常难过", "悲伤"] for i in range(30)]
    found = inspect(Request(save(delimit(rows).encode("gb18030"))))
    assert found.audit.labels == {"悲伤": 30, "高兴": 30}
    assert found.corpus.meta.language == "zh"
    assert "gb18030" in found.audit.notes[0] and "文本" in found.audit.notes[0]


@pytest.mark.parametrize(
    ("encoding", "sentence"),
    [
        ("cp1251", "Сегодня утром я опоздал на поезд и очень расстроился"),
        ("koi8-r", "Сегодня утром я опоздал на поезд и очень расстроился"),
        ("cp1256", "وصلت الرسالة هذا الصباح وأنا سعيد جدا بها"),
        ("shift_jis", "今朝は電車に乗り遅れてとても悲しかったです"),
        ("euc-kr", "오늘 아침에 기차를 놓쳐서 정말 속상했습니다"),
        ("big5", "今天早上錯過了火車，心裡覺得很難過"),
        ("cp1250", "Dziś rano spóźniłem się na pociąg i było mi bardzo źle"),
        ("mac-roman", "Ce matin j’ai raté le train et j’étais très fâché à cause de ça"),
    ],
)
def test_a_legacy_encoding_gives_the_text_as_written(save, encoding, sentence):
    texts = [f"{sentence} {i}" for i in range(30)]
    content = delimit([["text", "label"], *([text, "joy"] for text in texts)]).encode(encoding)
    assert read_table(save(content))["text"].tolist() == texts


@pytest.mark.parametrize(
    "lines",
    [
        ["Awful service", "so glad it came", "never again"],
        ["Well, that is that", "No, not today", "Frankly, livid", "Oh, what a day"],
        ['"Quoted all through"', '"an open quote', 'and its end"', "a;b"],
    ],
)
def test_a_txt_file_without_a_consistent_delimiter_is_a_text_a_line(save, lines):
    assert read_table(save("\n".join(lines) + "\n", "lines.txt")).frame.to_numpy().tolist() == [
        [line] for line in lines
    ]


def test_a_txt_file_whose_columns_are_named_stays_a_table(save):
    path = save("".join(f"this was day {i}, {('joy', 'fear')[i % 2]}\n" for i in range(40)), "table.txt")
    assert inspect(Request(path, {"text": 1, "labels": [2]})).audit.labels == {"fear": 20, "joy": 20}


def test_the_first_accent_may_come_late(save):
    text = "text,label\n" + "plain words here,joy\n" * 60_000 + "the café was closed,anger\n"
    assert read_table(save(text.encode("cp1252")))["text"].iloc[-1] == "the café was closed"


def test_valid_utf8_is_never_read_as_something_else(save):
    garbled = "so happy 😊😊😊".encode().decode("latin-1")
    assert set(read_table(save("text,label\n" + f"{garbled},joy\n" * 50))["text"]) == {garbled}


def test_a_wrong_encoding_names_the_line(save):
    with pytest.raises(EmolibError, match=r"line 3: this is not utf-8 text.*--encoding"):
        read_table(save(TEXT.encode("cp1252")), Layout(encoding="utf8"))


@pytest.mark.parametrize("delimiter", [",", "\t"])
@pytest.mark.parametrize(
    "strays",
    [
        ['"Run she said'],
        ['"Run she said', 'a gap of 12"'],
        ['"Run she said', '"Hide he said'],
        ['"Wow" is all I said', 'he said "no" twice', '"wholly quoted"'],
    ],
)
def test_stray_quotation_marks_are_text(save, delimiter, strays):
    texts = [f"an ordinary remark number {i}" for i in range(40)]
    texts[5 : 5 + 7 * len(strays) : 7] = strays
    table = read_table(save(f"text{delimiter}label\n" + "".join(f"{text}{delimiter}joy\n" for text in texts)))
    assert table["text"].tolist() == texts


def test_a_stray_quotation_mark_among_well_quoted_rows(save):
    table = read_table(save(TEXT.replace("None", '"Nobody came', 1)))
    assert table["review"].tolist() == [row[1] if row[1] != "None" else '"Nobody came' for row in CLEAN[1:]]


@pytest.mark.parametrize("cell", ['"he said "no", twice"', r'"he said \"no\", twice"'])
def test_inner_quotation_marks_that_were_not_doubled(save, cell):
    assert read_table(save(TEXT + f"x,{cell},joy\n"))["review"].iloc[-1] == 'he said "no", twice'


def test_every_line_is_accounted_for(save):
    lines = [
        "My survey",
        "text,label",
        *["fine,joy"] * 6,
        "",
        "one,too,many",
        "too few",
        ",joy",
        "no label,",
        "NA,None",
    ]
    found = inspect(Request(save("\n".join(lines))))
    assert found.audit.dropped == {"empty": 1, "no label": 1, "no text": 1, "ragged": 2, "title": 1}
    assert found.audit.labels == {"joy": 6, "none": 1}
    assert 1 + found.audit.rows + sum(found.audit.dropped.values()) == len(lines)
    assert "line 10, 11." in found.audit.notes[0]


@pytest.mark.parametrize("header", ["text\n", ""])
def test_a_single_column_keeps_its_commas(save, header):
    texts = [
        "I came, I saw, I left",
        "nothing to report",
        "well, that went badly",
        "fine; thanks",
        "Comment",
        "all good here",
    ]
    assert read_table(save(header + "\n".join(texts)))[1].tolist() == texts


@pytest.mark.parametrize("delimiter", ";\t|")
@pytest.mark.parametrize("top", ["", "Results, March 2024\n\nWhat happened to you today{}How did that make you feel\n"])
def test_commas_in_every_text_are_not_the_delimiter(save, delimiter, top):
    rows = [[f"First {word}, then more, and so on", word] for word in ["joy", "fear"] * 10]
    rows = [[f"{'very ' * i}{text}", label] for i, (text, label) in enumerate(rows)]
    table = read_table(save(top.format(delimiter) + delimit(rows, delimiter=delimiter)))
    assert table.frame.to_numpy().tolist() == rows


def test_empty_cells_may_be_left_off_but_a_mostly_ragged_file_is_not_trained_on(save):
    rows = [[*row, "a note"] if i % 9 == 0 else row for i, row in enumerate(CLEAN)]
    assert inspect(Request(save(delimit(rows)))).audit.rows == 72
    unquoted = "text,label\n" + "".join(f"day {i},joy\nwell, day {i},fear\n" for i in range(20))
    assert "too many rows are ragged" in inspect(Request(save(unquoted))).problem


_WORDS = st.lists(st.sampled_from(["so", "sad", "é", "😊", ",", ";", "|", "\t", '"', "\n", "\r\n", "'", "\\", " "]))


@given(texts=st.lists(_WORDS.map("".join), min_size=3, max_size=25), delimiter=st.sampled_from(delimited.DELIMITERS))
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, texts, delimiter):
    rows = [[str(i), text, ("joy", "fear")[i % 2]] for i, text in enumerate(texts)]
    path = tmp_path_factory.mktemp("written") / "file.csv"
    path.write_bytes(delimit([["id", "text", "label"], *rows], delimiter=delimiter, lineterminator="\r\n").encode())
    assert read_table(path).frame.to_numpy().tolist() == rows


def test_several_filled_sheets_are_listed(save):
    path = save(workbook({"2023": CLEAN[:30], "Notes": [["hello"]], "Blank": []}), "book.xlsx")
    with pytest.raises(EmolibError, match=r"several sheets are filled: 2023, Notes\. Choose one with --sheet"):
        read_table(path)
    assert len(read_table(path, Layout(sheet="2023")).frame) == len(read_table(path, Layout(sheet=1)).frame) == 29


def test_rows_of_a_workbook_have_their_numbers(save):
    assert read_table(save(FORMS["offset_book.xlsx"], "book.xlsx")).frame.index[0] == 6


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", "", "is empty"),
        ("header.csv", "text,label\n", "has no rows"),
        ("cut.xlsx", FORMS["book.xlsx"][:900], "workbook cannot be read"),
        ("cut.parquet", FORMS["table.parquet"][:900], "damaged or incomplete"),
        ("cut.jsonl", '{"text": "a"}\n{"text": "b', "line 2: this is not JSON"),
        ("picture.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text|not a table"),
        ("twice.csv", delimit([["text", "label", "label"], *([*r[1:], r[2]] for r in CLEAN[1:])]), "2 and 3 are both"),
        ("long.csv", TEXT + f"x,{'a ' * 500_001},joy\n", "past the limit of 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_a_bad_file_gets_a_message(save, name, content, message):
    with pytest.raises(EmolibError, match=message):
        inspect(Request(save(content, name)))


def test_a_file_past_the_limit_is_refused_unread(save, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 100)
    with pytest.raises(EmolibError, match="the limit is"):
        read_table(save(b"\xff" * 101))
