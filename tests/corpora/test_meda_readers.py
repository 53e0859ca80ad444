import json
import tempfile
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.corpora.ingest import usable
from emolib.corpora.readers import nlpcc2018, rencecps
from emolib.text.tokenizer import split


def levels(**intensities):
    return "".join(f"<{e.title()}>{intensities.get(e, 0.0)}</{e.title()}>" for e in reversed(rencecps.EMOTIONS))


def sentence(text, inner="", **intensities):
    return f"<sentence S={quoteattr(text)}>{inner}{levels(**intensities)}</sentence>"


def document(*paragraphs, declared="UTF-8"):
    body = "".join(f"<paragraph>{levels(hate=0.9)}{paragraph}</paragraph>" for paragraph in paragraphs)
    title = f'<title T="题目">{levels(anger=0.9)}</title>'
    return f'<?xml version="1.0" encoding="{declared}"?>\n<document>{levels(joy=0.9)}{title}{body}</document>'


def read_blogs(folder):
    return usable(rencecps.read(folder, rencecps.Options()))


def test_blogs_give_sentences_in_order_with_their_own_annotations(tmp_path):
    marked = '<Keywords Love="0.5" Joy="0.7" Hate="0">开心</Keywords><Polarity>积极</Polarity>'
    first = document(sentence("小猫回家了，真开心。", marked, joy=0.8) + sentence("。"), sentence("明天下雨。"))
    (tmp_path / "cet_9.xml").write_text(first, "utf-8-sig")
    (tmp_path / "cet_1190 .xml").write_text(document(sentence("　　"), sentence("钥匙丢了", sorrow=0.4)), "utf-8")
    (tmp_path / "cet_10.xml").write_text(document(), "utf-8")
    rows = read_blogs(tmp_path)
    assert rows.frame[["document", "position", "split", "text"]].to_numpy().tolist() == [
        ["cet_1190", 0, "test", rencecps.BLANK],
        ["cet_1190", 1, "test", "钥匙丢了"],
        ["cet_9", 0, "train", "小猫回家了，真开心。"],
        ["cet_9", 2, "train", "明天下雨。"],
    ]
    labels = [{t: v for t, v in zip(rows.tasks[0].targets, row, strict=True) if v} for row in rows.targets]
    assert labels == [{"neutral": 1}, {"sorrow": 0.4}, {"joy": 0.8}, {"neutral": 1}]
    assert json.loads(rows.frame["keywords"][2]) == [["开心", {"love": 0.5, "joy": 0.7}]]
    np.testing.assert_array_equal(rows.frame["polarity"], [np.nan, np.nan, 1, np.nan])
    assert rows.dropped == {"a single character": 1}


@pytest.mark.parametrize("declared", ["GB2312", "gbk", "GB18030"])
def test_a_blog_is_read_in_the_encoding_that_it_declares(tmp_path, declared):
    (tmp_path / "cet_1.xml").write_bytes(document(sentence("今天很囧"), declared=declared).encode("gbk"))
    assert read_blogs(tmp_path).frame["text"].tolist() == ["今天很囧"]


@pytest.mark.parametrize(
    "broken",
    [
        document(sentence("半句话"))[:-20].encode(),
        document(sentence("半句话", joy="high")).encode(),
        document('<sentence S="半句话"/>').encode(),
        document(sentence("半句话")).encode("gbk"),
        b"",
    ],
)
def test_a_broken_blog_is_named(tmp_path, broken):
    (tmp_path / "cet_1.xml").write_text(document(sentence("你好")), "utf-8")
    (tmp_path / "cet_2.xml").write_bytes(broken)
    with pytest.raises(EmolibError, match=r"cet_2\.xml"):
        read_blogs(tmp_path)


def write_posts(file, *posts):
    blocks = []
    for number, (text, marks) in enumerate(posts):
        tags = [*zip(map(str.title, nlpcc2018.EMOTIONS), marks, strict=True), ("Content", text)]
        inner = "".join(f"\t<{tag}>\n\t{value}\n\t</{tag}>\n" for tag, value in tags)
        blocks.append(f'<Tweet id="{number}">\n{inner}</Tweet>\n\n')
    file.write_text("".join(blocks), "utf-8", newline="\r\n")


def test_dev_posts_are_the_test_set_until_there_is_a_test_file(tmp_path):
    write_posts(tmp_path / "train.txt", ("猫 & 狗 <3", "TFFFT"), ("没事", "FFFFF"))
    write_posts(tmp_path / "dev.txt", ("好 怕", "FFFTF"))
    rows = nlpcc2018.read(tmp_path, nlpcc2018.Options())
    assert rows.frame.to_numpy().tolist() == [["train-0", "猫&狗<3", "train"], ["dev-0", "好怕", "test"]]
    assert rows.targets.tolist() == [[1, 0, 0, 0, 1], [0, 0, 0, 1, 0]]
    assert rows.dropped == {"no emotion": 1}
    write_posts(tmp_path / "test.txt", ("气 死 了", "FFTFF"))
    rows = nlpcc2018.read(tmp_path, nlpcc2018.Options(unlabelled=True))
    assert rows.frame["split"].tolist() == ["train", "train", "test", "dev"]


@given(st.lists(st.sampled_from(["今天", "开心", "不", "了", "，", "！", "so happy", "hold"]), min_size=1, max_size=8))
def test_a_split_post_gets_the_tokens_of_the_raw_post(words):
    raw = "".join(f" {w}" if i and w.isascii() and words[i - 1].isascii() else w for i, w in enumerate(words))
    with tempfile.TemporaryDirectory() as folder:
        for name in ("train.txt", "dev.txt"):
            write_posts(Path(folder, name), (" ".join(words), "TFFFF"))
        text = nlpcc2018.read(Path(folder), nlpcc2018.Options()).frame["text"][0]
    assert split(text) == split(raw)


def test_a_broken_post_is_named_by_its_line(tmp_path):
    write_posts(tmp_path / "dev.txt", ("好", "TFFFF"))
    write_posts(tmp_path / "train.txt", ("好", "TFFFF"), ("坏", "T?FFF"))
    with pytest.raises(EmolibError, match=r"train\.txt, line 22"):
        nlpcc2018.read(tmp_path, nlpcc2018.Options())
