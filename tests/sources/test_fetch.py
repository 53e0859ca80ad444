import hashlib
import io
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from emolib import __version__
from emolib.base.errors import EmolibError, TransientError
from emolib.sources import card, fetch
from emolib.sources.card import File, Source

BODY = b"one\ntwo\nthree\n"
HASH = hashlib.sha256(BODY).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/silent":
            self.rfile.read(1)  # until the client gives up
            return
        if self.path == "/choosy" and self.headers["User-Agent"] != f"emolib/{__version__}":
            self.send_error(406)
            return
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("__MACOSX/._rows.txt", b"junk")
            archive.writestr("v2/rows.txt", BODY)
        body = packed.getvalue() if self.path == "/zip" else BODY
        self.send_response(int(self.path[1:]) if self.path[1:].isdigit() else 200)
        self.send_header("Content-Length", str(len(body) + 100 * (self.path == "/cut")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def source(*files, access="pinned"):
    about = {"title": "Demo", "terms": "be kind", "citation": "none", "homepage": "the makers", "shareable": True}
    return Source(name="demo", access=access, files=files, **about)


def test_a_download_is_checked_and_its_terms_are_shown(server, tmp_path, capsys):
    plain = File(name="a/plain.txt", url=f"{server}/rows", sha256=HASH)
    member = File(name="rows.txt", url=f"{server}/zip", member="rows.txt", min_lines=3)
    fetch.fetch(source(plain, member), tmp_path / "demo")
    assert (tmp_path / "demo/a/plain.txt").read_bytes() == (tmp_path / "demo/rows.txt").read_bytes() == BODY
    assert "be kind" in capsys.readouterr().err


def test_a_download_names_emolib_and_its_version(server, tmp_path):
    fetch.fetch(source(File(name="rows.txt", url=f"{server}/choosy", sha256=HASH)), tmp_path / "demo")
    assert (tmp_path / "demo/rows.txt").read_bytes() == BODY


@pytest.mark.parametrize(
    ("path", "checks", "message", "transient"),
    [
        ("/rows", {"sha256": "0" * 64}, f"has SHA-256 {HASH}", False),
        ("/rows", {"min_lines": 4}, "has 3 lines", False),
        ("/rows", {"member": "rows.txt"}, "is not a zip", False),
        ("/404", {}, "HTTP 404", False),
        ("/503", {}, "HTTP 503", True),
        ("/cut", {}, "could not be reached", True),
        ("/silent", {}, "could not be reached", True),
    ],
)
def test_a_failure_says_what_to_do_and_leaves_nothing(server, tmp_path, monkeypatch, path, checks, message, transient):
    monkeypatch.setattr(fetch, "TIMEOUT", 0.2 if path == "/silent" else 30)
    files = File(name="first.txt", url=f"{server}/first"), File(name="rows.txt", url=server + path, **checks)
    with pytest.raises(EmolibError, match=f"{message}.*DIR/demo/.*EMOLIB_DATA") as raised:
        fetch.fetch(source(*files), tmp_path / "demo")
    assert isinstance(raised.value, TransientError) == transient
    assert list(tmp_path.iterdir()) == []


def test_a_refused_connection_may_be_retried(tmp_path):
    with socket.socket() as unused, pytest.raises(TransientError, match="Check the network"):
        unused.bind(("127.0.0.1", 0))
        fetch.fetch(source(File(name="a", url=f"http://127.0.0.1:{unused.getsockname()[1]}/a")), tmp_path / "demo")


def test_a_mirror_comes_first_and_is_checked_too(server, tmp_path, monkeypatch):
    (tmp_path / "mirror/demo").mkdir(parents=True)
    (tmp_path / "mirror/demo/old name.txt").write_bytes(BODY)
    monkeypatch.setenv("EMOLIB_DATA", str(tmp_path / "mirror"))
    demo = source(File(name="rows.txt", aliases=("old name.txt",), url=f"{server}/404", sha256=HASH))
    fetch.fetch(demo, tmp_path / "demo")
    assert (tmp_path / "demo/rows.txt").read_bytes() == BODY
    (tmp_path / "mirror/demo/old name.txt").write_bytes(b"other")
    with pytest.raises(EmolibError, match=r"old name\.txt has SHA-256"):
        fetch.fetch(demo, tmp_path / "demo")


def test_a_by_hand_source_says_where_to_ask(tmp_path):
    with pytest.raises(EmolibError, match=r"Ask for it at the makers, put its files in inputs/demo/"):
        fetch.fetch(source(access="by_hand"), tmp_path / "demo")


@pytest.mark.parametrize("name", card.names())
def test_every_card_can_be_acted_on(name):
    found = card.source(name)
    if found.access == "by_hand":
        assert found.homepage and not any(file.url for file in found.files)
    elif found.access == "pinned":
        assert found.files and all(file.url and file.sha256 for file in found.files)
    elif found.access == "authors":
        assert found.files and all(file.url and (file.min_lines or file.min_bytes > 1) for file in found.files)
    else:
        assert all((card.BUNDLED / name / file.name).is_file() for file in found.files)
