"""The real Instaloader, over mocked HTTP."""

import json
import time
from pathlib import Path

import pytest
import requests
from filelock import FileLock
from typer.testing import CliRunner

from emolib import cli
from emolib.base.errors import EmolibError, TransientError
from emolib.base.files import files_under
from emolib.posts import read_posts
from emolib.workspace.add import crawl as crawling
from emolib.workspace.add.posts import posts_entry

FOLDER, STAGED = Path("inputs/instagram"), crawling.STAGING / "instagram/posts"


def crawl(*arguments):
    return CliRunner().invoke(cli.build(), ["crawl", *map(str, arguments)], catch_exceptions=False).output


def saved(folder=FOLDER):
    return read_posts(folder)["shortcode"].tolist()


@pytest.fixture
def quick(workspace, monkeypatch):
    """A workspace in which `dvc add`, which takes seconds, is skipped."""
    monkeypatch.setattr(crawling.commands, "run", lambda *arguments: "")
    return workspace


def test_a_finished_crawl_is_a_new_version_without_secrets_or_owners(workspace, instagram):
    instagram.fill("happy", 3)
    output = crawl("#Happy")
    first = Path("inputs/instagram.dvc").read_text()
    instagram.fill("happy", 5)
    output += crawl("happy")
    assert len(saved()) == len(instagram.downloads) == 5
    assert Path("inputs/instagram.dvc").read_text() != first
    assert "emolib add inputs/instagram" in output
    everything = output.encode() + b"".join(file.read_bytes() for file in files_under(workspace.root))
    for private in (instagram.secret, "made-up-token", "quill.owner", "8675309000"):
        assert private.encode() not in everything


def test_the_quota_counts_held_posts_and_no_post_is_saved_twice(quick, instagram):
    instagram.fill("happy", 40)
    instagram.feeds["sad"] = instagram.feeds["happy"][10:20]
    crawl("happy", "sad", "--quota", 15)
    crawl("happy", "sad", "--quota", 15)
    assert saved() == [f"happy{i:03}" for i in range(20)]
    assert len(instagram.downloads) == len(list(FOLDER.rglob("*.json"))) == 20
    assert ("happy", 24) not in instagram.pages


def test_the_date_range_includes_both_days_and_ends_the_walk(quick, instagram, node):
    instagram.feeds["sad"] = [node("pinned", days_ago=400), *(node(f"day{i:02}", days_ago=i) for i in range(90))]
    crawl("sad", "--since", "2018-12-12", "--until", "2018-12-14")
    assert saved() == ["day02", "day03", "day04"]
    assert len(instagram.pages) == 3


def test_emotions_take_their_hashtags_from_the_editable_list(quick, instagram):
    for hashtag in ("thankful", "thankfulness", "grateful"):
        instagram.fill(hashtag, 1)
    crawl("--emotion", "thankfulness")
    assert saved() == ["thankful000", "thankfulness000"]
    entry = posts_entry("inputs/instagram")
    entry["options"]["hashtags"] = {"thanks": "grateful", "calm": "hidden"}
    quick.set(corpora={"instagram": entry})
    assert "no hashtag #hidden" in crawl()
    assert "grateful000" in saved()


@pytest.mark.parametrize(
    ("failure", "kind", "message"),
    [
        ((401, {}, {"message": "login_required", "status": "fail"}), EmolibError, "instaloader --login me"),
        ((403, {}, "no"), EmolibError, "asks for a login"),
        ((302, {"location": "https://www.instagram.com/accounts/login/"}, ""), EmolibError, "asks for a login"),
        ((400, {}, {"message": "checkpoint_required", "status": "fail"}), EmolibError, "checkpoint"),
        ((429, {}, {}), TransientError, "too many requests"),
        ((401, {}, {"message": "Please wait a few minutes", "status": "fail"}), TransientError, "too many requests"),
        ((503, {}, {}), TransientError, "HTTP 503"),
        ((200, {}, "<html>"), EmolibError, "does not understand"),
        ((200, {}, {"status": "ok", "data": {}}), EmolibError, "does not understand"),
        (requests.ConnectionError("dropped"), TransientError, "could not be reached"),
    ],
)
def test_a_refusal_keeps_what_was_saved_and_the_crawl_resumes(quick, instagram, failure, kind, message):
    instagram.fill("challenge", 2)
    instagram.fill("checkpoint", 40)
    instagram.failures["checkpoint", 24] = failure
    with pytest.raises(EmolibError, match=message) as raised:
        crawl("challenge", "checkpoint", "--quota", 30)
    assert raised.type is kind
    assert len(saved(STAGED)) == 26
    assert not FOLDER.exists()

    instagram.failures.clear()
    instagram.pages.clear()
    crawl("challenge", "checkpoint", "--quota", 30)
    assert len(saved()) == len(instagram.downloads) == 32
    assert instagram.pages == [("checkpoint", 0), ("checkpoint", 24)]


@pytest.mark.parametrize("first", [10, 14])
def test_an_outage_of_the_images_stops_the_crawl_and_loses_none(quick, instagram, first):
    instagram.fill("happy", 30)
    instagram.images.update({f"happy{i:03}": 503 for i in range(first, 30)})
    with pytest.raises(TransientError, match="HTTP 503"):
        crawl("happy", "--quota", 20)
    instagram.images.clear()
    crawl("happy", "--quota", 20)
    assert saved() == [f"happy{i:03}" for i in range(20)]
    assert (read_posts(FOLDER)["image"] != "").all()


def test_an_unknown_hashtag_is_named_and_the_others_are_kept(quick, instagram):
    instagram.fill("happy", 2)
    with pytest.raises(EmolibError, match="no hashtag #hapy: it is misspelt"):
        crawl("hapy", "happy")
    assert len(saved()) == 2


def empty_page(more):
    page = {"edges": [], "page_info": {"has_next_page": more, "end_cursor": "99"}}
    return 200, {}, {"status": "ok", "data": {"hashtag": {"edge_hashtag_to_media": page}}}


NO_FEED = (200, {}, {"status": "ok", "data": {"hashtag": None}})


@pytest.mark.parametrize(
    ("count", "start", "failure", "message"),
    [
        (30, 0, empty_page(False), "#sad has 30 posts, but its feed is empty"),
        (None, 0, empty_page(True), "#sad has more posts, but its feed is empty"),
        (30, 24, empty_page(False), "#sad has 30 posts, but its feed ends after 24"),
        (None, 12, empty_page(True), "#sad has more posts, but its feed ends after 12"),
        (30, 0, NO_FEED, "#sad exists, but its feed fails"),
        (None, 0, (404, {}, {}), "#sad exists, but its feed fails"),
    ],
)
def test_a_feed_that_falls_short_fails_the_crawl_until_it_is_whole(quick, instagram, count, start, failure, message):
    instagram.fill("sad", 30)
    instagram.fill("happy", 2)
    instagram.counts["sad"] = count
    instagram.failures["sad", start] = failure
    for _ in range(2):
        with pytest.raises(TransientError, match=message) as raised:
            crawl("sad", "happy")
    assert "misspelt" not in str(raised.value)
    assert len(saved(STAGED)) == start + 2
    assert not FOLDER.exists()
    instagram.failures.clear()
    crawl("sad", "happy")
    assert len(saved()) == len(instagram.downloads) == 32


def test_a_finished_feed_may_lack_private_posts_but_not_most_posts(quick, instagram, node):
    for hashtag, shown, count in (("happy", 24, 35), ("rare", 1, 6), ("unused", 0, 0), ("sad", 9, 90_000)):
        instagram.fill(hashtag, shown)
        instagram.counts[hashtag] = count
    crawl("happy", "rare", "unused")
    assert len(saved()) == 25
    with pytest.raises(TransientError, match="#sad has 90,000 posts, but its feed ends after 9"):
        crawl("sad")
    crawl("sad", "--quota", 9)
    instagram.feeds["sad"].append(node("old", days_ago=9))
    crawl("sad", "--since", "2018-12-15")
    assert len(saved()) == 34


@pytest.mark.parametrize("status", [500, 502, 400])
def test_an_image_that_always_fails_does_not_stop_the_crawl(quick, instagram, status):
    instagram.fill("happy", 14)
    instagram.images.update(happy003=status, happy011=status, happy013=status)
    assert "14 new, 3 of them without their image" in crawl("happy")
    posts = read_posts(FOLDER)
    assert posts["shortcode"][posts["image"] == ""].tolist() == ["happy003", "happy011", "happy013"]


def test_an_image_that_fails_once_is_asked_for_again(quick, instagram):
    instagram.fill("happy", 1)
    instagram.images["happy000"] = iter([500])
    crawl("happy")
    assert len(instagram.downloads) == 2
    assert (read_posts(FOLDER)["image"] != "").all()


def test_a_429_is_not_retried_and_is_remembered_after_a_restart(quick, instagram):
    instagram.fill("happy", 2)
    instagram.failures["happy", 0] = (429, {}, {})
    with pytest.raises(TransientError):
        crawl("happy")
    assert len(instagram.pages) == 1
    assert max(instagram.waits) <= 15
    instagram.failures.clear()
    assert "rate limit" in crawl("happy", "--name", "other")
    assert max(instagram.waits) > 600


def test_requests_of_earlier_runs_count_towards_the_limit(quick, instagram):
    instagram.fill("happy", 1)
    crawl("happy")
    (file,) = instagram.config.rglob("emolib-rates-me.json")
    record = json.loads(file.read_text())
    assert [len(times) for times in record["queries"].values()] == [1, 1]
    assert max(instagram.waits) <= 15
    record["queries"]["iphone"] = [time.time() - 1000] * 199
    file.write_text(json.dumps(record))
    crawl("happy")
    assert 700 < max(instagram.waits) <= 818


def test_videos_albums_and_lost_images_are_saved_without_media(quick, instagram, node):
    instagram.feeds["sad"] = [node("a", kind="GraphVideo"), node("b", kind="GraphSidecar"), node("c"), node("d", "")]
    instagram.images["c"] = 403
    assert "4 new, 1 of them without their image" in crawl("sad")
    assert (read_posts(FOLDER)["image"] != "").tolist() == [False, False, False, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["two words"], "not a hashtag"),
        (["happy", "--name", "../up"], "name is"),
        (["happy", "--quota", 0], "quota is 0"),
        (["happy", "--since", "yesterday"], "since is"),
        (["happy", "--since", "2020-01-02", "--until", "2020-01-01"], "comes after"),
        (["--emotion", "bored"], "The emotions are anger"),
        (["happy", "--login", "stranger"], "instaloader --login stranger"),
    ],
)
def test_bad_input_is_refused_before_any_request(quick, instagram, arguments, message):
    with pytest.raises(EmolibError, match=message):
        crawl(*arguments)
    assert not instagram.mock.calls


def test_a_crawl_needs_one_sound_login_to_itself(quick, instagram):
    (session,) = instagram.config.rglob("session-me")
    with FileLock(session.with_name("emolib-rates-me.lock")), pytest.raises(EmolibError, match="Another crawl"):
        crawl("happy")
    instagram.log_in("you")
    with pytest.raises(EmolibError, match="Choose one with --login"):
        crawl("happy")
    session.write_bytes(b"")
    with pytest.raises(EmolibError, match="is damaged"):
        crawl("happy", "--login", "me")


def test_posts_that_were_not_pulled_are_not_replaced(quick, instagram):
    FOLDER.parent.mkdir(exist_ok=True)
    Path("inputs/instagram.dvc").touch()
    with pytest.raises(EmolibError, match="dvc pull"):
        crawl("happy")
