import json
import lzma

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpora.labelled_posts import labelling
from emolib.corpora.labelled_posts.labelling import Labelling, label
from emolib.corpora.params import CorpusParams
from emolib.posts import copy_posts, read_posts
from emolib.posts.hashtags import default_hashtags
from emolib.text.captions import rewrite
from emolib.text.tokenizer import split

TAGS = [tag for tags in default_hashtags().values() for tag in tags]


def labelled(*texts, **options):
    return label(pd.DataFrame({"text": pd.array(texts, "str")}), Labelling(**options))


def read(reader, path, **options):
    return CorpusParams(reader=reader, path=str(path), options=options).read()


def save(folder, name, node, bare=False):
    folder.mkdir(parents=True, exist_ok=True)
    data = json.dumps(node if bare else {"node": node, "instaloader": {"node_type": "Post"}}).encode()
    (folder / name).write_bytes(lzma.compress(data) if name.endswith(".xz") else data)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("new #car #Happy#THANKFUL", "new car"),
        ("so good#happy!(#sad), #happy's", "so good !( ), 's"),
        ("##happy ＃ｈａｐｐｙ #happyyyy #happy_ #happyhour", "happyhour"),
        ("#love❤️ #️⃣ 1️⃣ #tea☕", "❤️ #️⃣ 1️⃣ tea☕"),
        ("looooool NOoo good 1000 !!! 😂😂😂", "lol NO good 1000 !!! 😂😂😂"),
        ("by:@ann.lee_9. with@bo, mail ann.lee@post.example @ home", "by: USER. with USER, mail USER @ home"),
    ],
)
def test_text_steps(text, expected):
    assert rewrite([text], TAGS) == [expected]


@given(
    st.lists(st.tuples(st.sampled_from(TAGS), st.sampled_from([str.lower, str.upper, str.title])), min_size=1),
    st.sampled_from(["", " ", ".", ",", "!", "…", "#", "-", '"', "❤️", "👍🏽", "\u200b", "\n"]),
)
def test_no_emotion_hashtag_survives(tags, glue):
    (text,) = rewrite(["x" + "".join(f"#{case(tag)}{glue}" for tag, case in tags)], TAGS)
    assert [letter for letter in text if letter.isalpha()] == ["x"]


def test_emoji_sequences_stay_single_tokens():
    (text,) = rewrite(["#joy👍🏽👨‍👩‍👧#tea🇳🇬🇺🇸@ann❤️❤🏳️‍🌈"], TAGS)
    assert split(text) == ["👍🏽", "👨‍👩‍👧", "tea", "🇳🇬", "🇺🇸", "user", "❤", "❤", "🏳‍🌈"]


def test_the_funnel_counts_each_post_under_one_rule():
    rows = labelled(
        "the sun is out ❤️❤ #happy #bliss",
        "tea with nan ❤ 😊 #Joy",
        "#rain #monday #sad",
        "what a morning",
        "mixed feelings #happy#sad",
        "read it at https://example.org/#sad now #sad",
        "see bit.ly/abc #sad",
        "hoy estoy muy feliz con mis amigos #happy #weekend #friends #sunshine",
        "#happy",
        "a cafÃ© for me #surprise",
    )
    assert rows.frame["text"].tolist() == ["the sun is out ❤️❤", "tea with nan ❤ 😊", "rain monday", "a café for me"]
    assert [rows.tasks[0].targets[i] for i in rows.targets.argmax(1)] == ["joy", "joy", "sadness", "surprise"]
    funnel, table, favourites, frequency = rows.exhibits
    assert [count for _, count in funnel.rows] == [10, 1, 1, 2, 1, 1, 4]
    assert [row[3:] for row in table.rows] == [[2, 0, 2, 100], [0, 1, 1, 0], [0, 1, 1, 0], [2, 2, 4, 50]]
    assert favourites.rows[0] == ["joy", "❤", "😊", "", "", ""]
    assert frequency.rows == [["❤", 50], ["😊", 25]]


def test_small_classes_are_dropped_and_reported(monkeypatch):
    monkeypatch.setattr(labelling, "CHUNK", 2)
    rows = labelled("one #happy", "two #sad", "three #fear", "four #happy", "five #sad", min_posts=2)
    assert rows.tasks[0].targets == ("joy", "sadness")
    assert rows.frame["text"].tolist() == ["one", "two", "four", "five"]
    assert rows.dropped == {"fewer than 2 posts: fear": 1}


@pytest.mark.parametrize("texts", [(), ("no tag here",)])
def test_nothing_to_label_is_no_crash(texts):
    assert labelled(*texts).frame.empty


def test_the_list_covers_seven_emotions_and_refuses_mistakes():
    assert len(default_hashtags()) == 7
    assert "blessed" not in TAGS
    with pytest.raises(EmolibError, match="#glad is listed under both joy and love"):
        parse(Labelling, {"hashtags": {"joy": "#Glad happy", "love": ["glad"]}}, "params.yaml")


@pytest.fixture
def folder(tmp_path, node, jpeg):
    """As Instaloader and InstaLooter leave one, with all that shares it."""
    root = tmp_path / "saved"
    profile = root / "quill.owner"
    save(profile, "2018-12-16_12-00-00_UTC.json.xz", node("AAA", "lovely walk with @bo #quill.owner #happy"))
    (profile / "2018-12-16_12-00-00_UTC.jpg").write_bytes(jpeg())
    save(root / "#happy", "again.json", node("AAA", "lovely walk with @bo #quill.owner #happy"))
    save(
        root,
        "19.json",
        {"code": "aaa", "date": 86400, "caption": "cut emoji \ud83d #sad", "is_video": False},
        bare=True,
    )
    save(root, "video.json", node("VID", "a clip #sad", "GraphVideo"))
    save(root, "album.json", node("ALB", "many #sad", "GraphSidecar"))
    (root / "album_1.jpg").write_bytes(jpeg())
    save(root, "silent.json", node("SIL", ""))
    save(root, "profile.json.xz", {"node": {"id": "1"}, "instaloader": {"node_type": "Profile"}}, bare=True)
    save(root, "video_comments.json", [{"text": "nice"}], bare=True)
    (root / "cut.json.xz").write_bytes(lzma.compress(b"{}")[:20])
    return root


def test_read_posts_gives_every_post_once(folder):
    posts = read_posts(folder)
    assert posts["shortcode"].tolist() == ["AAA", "ALB", "SIL", "VID", "aaa"]
    assert posts["date"].iloc[[0, -1]].tolist() == ["2018-12-16T12:00:00+00:00", "1970-01-02T00:00:00+00:00"]
    assert (posts["image"] != "").tolist() == [True, True, False, False, False]
    with pytest.raises(EmolibError, match="no readable post"):
        read_posts(folder / "nowhere")


def test_saved_posts_are_filtered_and_name_no_user(folder, tmp_path):
    assert copy_posts(folder, tmp_path / "copy") == {"saved more than once": 1, "damaged post file": 1}
    names = [file.name.lower() for file in (tmp_path / "copy").iterdir()]
    assert len(set(names)) == len(names)
    rows = read("posts", tmp_path / "copy")
    assert rows.frame["text"].tolist() == ["lovely walk with USER USER", "cut emoji"]
    assert rows.dropped == {"a video": 1, "several images": 1, "no emotion hashtag": 1}
    assert [len(value) for value in rows.frame["image_hash"]] == [64, 0]
    assert not any(private in rows.frame.to_csv() for private in ("quill", "8675309000"))


def test_a_table_of_captions_keeps_only_text_and_image(tmp_path, jpeg):
    (tmp_path / "a.jpg").write_bytes(jpeg())
    lines = ["id;user;caption;photo", "71;ann;a fine day out #happy;a.jpg", "72;bo;it rains again #sad;gone.jpg"]
    (tmp_path / "captions.csv").write_text("\n".join(lines))
    before = read("posts", tmp_path, file="captions.csv").frame
    assert list(before.columns) == ["text", "image", "image_hash"]
    (tmp_path / "a.jpg").write_bytes(jpeg("blue"))
    after = read("posts", tmp_path / "captions.csv").frame
    assert (before["image_hash"] != after["image_hash"]).tolist() == [True, False]


def test_av_tweets_ignores_its_own_label_and_repeats(tmp_path):
    (tmp_path / "train_tweet.csv").write_text(
        "id,label,tweet\n1,1,good news ð\x9f\x98\x8a #happy\n2,0,so tired today #sad\n", "utf-8"
    )
    (tmp_path / "test_tweets.csv").write_text("id,tweet\n3,so tired today #sad\n")
    rows = read("av_tweets", tmp_path)
    assert rows.frame.to_dict("list") == {"id": ["1", "2"], "text": ["good news 😊", "so tired today"]}
    assert rows.dropped == {"repeats another post": 1}


def test_msed_uses_and_names_the_rows_that_have_an_image(tmp_path, jpeg):
    for split_name in ("train", "dev", "test"):
        (tmp_path / split_name / "images").mkdir(parents=True)
        lines = ["Title,Caption,Sentiment,Emotion", "Rain,A wet street,x,sad", 'Cake.,"A cake, lit",x,happiness']
        (tmp_path / split_name / f"{split_name}.csv").write_text("\n".join(lines))
        (tmp_path / split_name / "images/2.jpg").write_bytes(jpeg())
    rows = read("msed", tmp_path)
    assert rows.frame["id"].tolist() == ["train-2", "dev-2", "test-2"]
    assert set(rows.frame["text"]) == {"Cake. A cake, lit"}
    assert rows.dropped == {"no image": 3}
    assert "1 / 1 / 1 of its 2 / 2 / 2" in rows.notice
