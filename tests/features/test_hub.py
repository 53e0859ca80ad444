"""The real transformers against a hub on loopback, and a cache in the test's own folder."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants, hf_api

from emolib.base.errors import EmolibError, TransientError
from emolib.base.files import read_json, write_json
from emolib.features.sentence_vectors import SETTINGS, Encoding
from emolib.pretrained import hub
from emolib.pretrained.hub import HubModel
from emolib.pretrained.images import ImageEncoder
from emolib.workspace import params, paths
from emolib.workspace.add import studies
from emolib.workspace.template import pipeline_files

NAME, COMMIT = "makers/tiny", "c0ffee" + "1" * 34


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.silent:
            self.server.closing.wait(20)  # so that a client without a timeout fails the test instead of hanging it
            return
        file = self.server.folder / self.path.rpartition("/")[2]
        if "/resolve/" in self.path and file.is_file():
            self.answer(200, file.read_bytes())
        elif "/tree/" in self.path and "additional_chat_templates" not in self.path:
            listed = [{"type": "file", "path": f.name, "size": 1, "oid": "0"} for f in self.server.folder.iterdir()]
            self.answer(200, json.dumps(listed).encode())
        else:
            self.answer(404, b"{}", **{"X-Error-Code": "EntryNotFound"})

    do_HEAD = do_GET

    def answer(self, status, body, **headers):
        self.send_response(status)
        headers |= {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha1(body).hexdigest(), "Content-Length": str(len(body))}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(tiny_encoder, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked, running.silent, running.folder, running.closing = [], False, tiny_encoder, threading.Event()
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield running
        running.closing.set()
        running.shutdown()


def put_in_cache(folder, commit=COMMIT, branch=None):
    root = f"{constants.HF_HUB_CACHE}/models--makers--tiny"
    snapshot = shutil.copytree(folder, f"{root}/snapshots/{commit}")
    if branch:
        (refs := Path(root, "refs")).mkdir()
        (refs / branch).write_text(commit)
    return snapshot


def test_each_part_is_downloaded_once_and_then_loads_without_a_request(server, tiny_encoder):
    """The config comes first, so the tokenizer and the weights each meet a cache that has only other files."""
    model, local = HubModel(name=NAME, revision=COMMIT), HubModel(name=str(tiny_encoder))
    for server.silent in (False, True):
        server.asked.clear()
        assert model.load("AutoConfig").hidden_size == 16
        assert model.load("AutoTokenizer")("the rain") == local.load("AutoTokenizer")("the rain")
        weights = (each.load("AutoModel").get_input_embeddings().weight for each in (model, local))
        assert next(weights).equal(next(weights))
        assert bool(server.asked) != server.silent


def test_a_tokenizer_whose_download_was_cut_is_completed(server, tiny_encoder):
    Path(put_in_cache(tiny_encoder), "tokenizer.json").unlink()
    tokenizer = HubModel(name=NAME, revision=COMMIT).load("AutoTokenizer")
    assert tokenizer.tokenize("the rain") == ["the", "rain"]


def test_a_cached_resnet_loads_without_a_request(server, tmp_path):
    from transformers import ResNetConfig, ResNetModel

    ResNetModel(ResNetConfig(embedding_size=4, hidden_sizes=[6], depths=[1], layer_type="basic")).save_pretrained(
        tmp_path / "resnet"
    )
    put_in_cache(tmp_path / "resnet")
    server.silent = True
    assert ImageEncoder(resnet={"name": NAME, "revision": COMMIT}).network().config.hidden_sizes == [6]
    assert server.asked == []


def test_a_silent_hub_is_a_failure_that_may_be_retried(server, monkeypatch):
    server.silent = True
    monkeypatch.setattr(hub, "TIMEOUT", 0.2)
    with pytest.raises(TransientError, match="not in the cache, and the hub could not be reached"):
        HubModel(name=NAME, revision=COMMIT).load("AutoTokenizer")
    assert len(server.asked) == 1


@pytest.mark.parametrize(("name", "message"), [(NAME, "HTTP 404"), ("a/lost/folder", "neither a folder")])
def test_a_wrong_name_is_not_retried(server, tmp_path, name, message):
    server.folder = tmp_path
    with pytest.raises(EmolibError, match=message) as raised:
        HubModel(name=name, revision=COMMIT).load("AutoModel")
    assert raised.type is EmolibError


@pytest.mark.parametrize("revision", ["main", "v1.0", "refs/pr/3", COMMIT[:7], COMMIT + "\n"])
def test_only_a_full_commit_is_pinned(revision):
    with pytest.raises(ValueError, match="is not a full commit"):
        HubModel(name=NAME, revision=revision)


def test_a_saved_model_that_names_a_branch_still_loads(server, tiny_encoder, tmp_path):
    put_in_cache(tiny_encoder, branch="main")
    Encoding(encoder={"name": NAME, "revision": COMMIT}).write(tmp_path)
    write_json(tmp_path / SETTINGS, read_json(tmp_path / SETTINGS) | {"encoder": {"name": NAME, "revision": "main"}})
    assert Encoding.read(tmp_path).encoder.load("AutoConfig").hidden_size == 16
    assert server.asked == []


@pytest.mark.parametrize("cached", [None, "b" * 40])
def test_refresh_pins_a_branch_to_the_commit_that_was_in_use(workspace, server, tiny_encoder, cached):
    if cached:
        put_in_cache(tiny_encoder, cached, branch="main")
    studies.add("edl-starter")
    encoder = params.params().features["starter"].build["words"].encoder
    paths.PARAMS.write_text(paths.PARAMS.read_text().replace(encoder.name, NAME).replace(encoder.revision, "main"))
    with pytest.raises(EmolibError, match=r"encoder\.revision: 'main' is not a full commit.*emolib refresh"):
        params.params()
    pipeline_files.refresh()
    assert params.params().features["starter"].build["words"].encoder.revision == (cached or COMMIT)


def test_a_ready_made_experiment_is_pinned_when_it_is_added(workspace, server, monkeypatch):
    monkeypatch.setattr(studies, "at_hand", lambda source: True)
    monkeypatch.setattr(studies, "_take_in", lambda source: None)
    studies.add("multimodal-msed_resnet152")
    assert params.params().features["resnet152-msed"].build["images"].resnet.revision == COMMIT
