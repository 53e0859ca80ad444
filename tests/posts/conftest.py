"""A made-up Instagram behind mocked HTTP, and a ResNet small enough to train."""

import io
import json
import re
import time
from collections.abc import Iterator
from pathlib import Path

import pytest
import responses
from instaloader import Instaloader
from PIL import Image

NOON = 1544961600  # 16 December 2018, UTC
PAGE = 12


def make_node(shortcode, caption="a quiet day", kind="GraphImage", days_ago=0, **more):
    return {
        "__typename": kind,
        "id": "1900000000000000001",
        "shortcode": shortcode,
        "taken_at_timestamp": NOON - 86400 * days_ago,
        "is_video": kind == "GraphVideo",
        "display_url": f"https://cdn.example/{shortcode}.jpg?sig=1",
        "edge_media_to_caption": {"edges": [{"node": {"text": caption}}] if caption else []},
        "owner": {"id": "8675309000", "username": "quill.owner"},
        **more,
    }


def make_jpeg(colour="red", size=(48, 40)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    return file.getvalue()


class Instagram:
    """`feeds` holds each hashtag's nodes, newest first. `failures` replaces the page at (hashtag, start).

    `counts` replaces the number of posts that a hashtag is said to have, and None there withholds it.
    """

    secret = "made-up-session-secret"

    def __init__(self, mock, config):
        self.mock, self.config = mock, config
        self.feeds, self.failures, self.images, self.waits, self.pages = {}, {}, {}, [], []
        self.counts = {}
        mock.add_callback("GET", "https://i.instagram.com/api/v1/tags/web_info/", self._info)
        mock.add_callback("GET", "https://www.instagram.com/graphql/query", self._page)
        mock.add_callback("GET", re.compile(r"https://cdn\.example/"), self._image)

    def log_in(self, name):
        loader = Instaloader(quiet=True)
        loader.load_session(name, {"csrftoken": "made-up-token", "sessionid": self.secret, "ds_user_id": "1"})
        loader.save_session_to_file()

    def fill(self, hashtag, count):
        self.feeds[hashtag] = [make_node(f"{hashtag}{i:03}", f"day {i} #{hashtag}") for i in range(count)]

    @property
    def downloads(self):
        return [call.request.url for call in self.mock.calls if "cdn.example" in call.request.url]

    def _info(self, request):
        name = request.params["tag_name"]
        if name not in self.feeds:
            return 404, {}, "{}"
        count = self.counts.get(name, len(self.feeds[name]))
        data = {"name": name} if count is None else {"name": name, "media_count": count}
        return 200, {}, json.dumps({"status": "ok", "data": data})

    def _page(self, request):
        variables = json.loads(request.params["variables"])
        name, start = variables["tag_name"], int(variables.get("after", 0))
        self.pages.append((name, start))
        if failure := self.failures.get((name, start)):
            if isinstance(failure, BaseException):
                raise failure
            status, headers, body = failure
            return (
                status,
                {"Content-Type": "application/json", **headers},
                body if isinstance(body, str) else json.dumps(body),
            )
        page = {
            "edges": [{"node": node} for node in self.feeds[name][start : start + PAGE]],
            "page_info": {"has_next_page": start + PAGE < len(self.feeds[name]), "end_cursor": str(start + PAGE)},
        }
        return 200, {}, json.dumps({"status": "ok", "data": {"hashtag": {"edge_hashtag_to_media": page}}})

    def _image(self, request):
        image = self.images.get(Path(request.path_url).stem.partition(".")[0], make_jpeg())
        if isinstance(image, Iterator):  # some answers before the image
            image = next(image, make_jpeg())
        return (image, {}, "{}") if isinstance(image, int) else (200, {"Content-Type": "image/jpeg"}, image)


@pytest.fixture
def node():
    return make_node


@pytest.fixture
def jpeg():
    return make_jpeg


@pytest.fixture
def instagram(tmp_path, monkeypatch):
    """Any request that is not mocked fails, and Instaloader's waits are recorded instead of slept."""
    for variable in ("XDG_CONFIG_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "config"))
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        fake = Instagram(mock, tmp_path / "config")
        clock = {"sleep": fake.waits.append, "time": time.time, "monotonic": time.monotonic}
        monkeypatch.setattr("instaloader.instaloadercontext.time", type("Clock", (), clock))
        fake.log_in("me")
        yield fake


@pytest.fixture(scope="session")
def tiny_resnet(tmp_path_factory):
    """The options of the builder `images` for a random ResNet with 16 features."""
    import torch
    from transformers import ResNetConfig, ResNetModel

    folder = tmp_path_factory.mktemp("resnet")
    torch.manual_seed(0)
    network = ResNetModel(ResNetConfig(embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1], layer_type="basic"))
    network(torch.randn(4, 3, 32, 32) * 2 + 1)  # so that its normalisation has statistics to fold
    network.save_pretrained(folder)
    return {"resnet": {"name": str(folder)}, "size": 32}


@pytest.fixture(scope="session")
def tiny_emojinet(tmp_path_factory):
    """Three emoji in EmojiNet's shape, the heart without its variation selector, and ratings in EmoSim508's."""
    folder = tmp_path_factory.mktemp("emojinet")
    entries = [
        ("U+2764", "red heart", ["love", "love", "warm"], ["The hearts of friends.", "Warm friends"]),
        ("U+1F622", "crying face", ["sad"], ["Tears were falling."]),
        ("U+1F44D U+1F3FD", "good hand", ["love", "good"], []),
    ]
    emoji = [
        {
            "unicode": codes,
            "name": name,
            "keywords": keywords,
            "definition": "See http://example.org/",
            "category": None,
        }
        | {"senses": {"nouns": [{"bn:00000001n": glosses}] if glosses else [], "verbs": [], "adjectives": []}}
        for codes, name, keywords, glosses in entries
    ]
    pairs = [
        {
            "emojiPair": {"emojiOne": {"unicodeshort": first}, "emojiTwo": {"unicodeshort": second}},
            "emojiPairSimilarity": {"Human_Annotator_Agreement": rating},
        }
        for first, second, rating in [
            ("U+2764", "U+2764", 4),
            ("U+2764", "U+1F44D_U+1F3FD", 3),
            ("U+2764", "U+1F622", 0),
        ]
    ]
    (folder / "emojis.json").write_text(json.dumps(emoji))
    (folder / "emosim508.json").write_text(json.dumps(pairs))
    return folder
