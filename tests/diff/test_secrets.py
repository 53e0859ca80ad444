"""No secret of DVC's config reaches a commit."""

from pathlib import Path

import pytest
from dvc.config import Config

from emolib.workspace import git
from emolib.workspace.dvc.artifacts import CONFIG
from emolib.workspace.dvc.secrets import LOCAL_CONFIG, move_to_local_config
from emolib.workspace.run import recording
from emolib.workspace.run.executor import Build

SETTINGS = """
['remote "web"']
    url = https://files.example/store  # old password: hunter0
    user = ana
    password = "hunter1 # 100%"
    ask_password = false
    # password = hunter2
['remote "bucket"']
    url = s3://bucket/store
    endpointurl = https://ana:hunter3@s3.example
    access_key_id = hunter4
    secret_access_key = hunter5
    session_token = hunter6
    sse_customer_key = hunter7
    sse_kms_key_id = alias/store
['remote "blob"']
    url = azure://container/store
    connection_string = AccountName=ana;AccountKey=hunter8
    sas_token = hunter9
    client_secret = hunter10
['remote "host"']
    url = ssh://ana@host.example:22/store
    keyfile = /keys/ana
    passphrase = hunter11
[studio]
    token = hunter12
"""


def test_a_record_holds_no_secret_and_dvc_still_has_them_all(workspace):
    CONFIG.write_text(CONFIG.read_text() + SETTINGS)
    LOCAL_CONFIG.write_text("['remote \"host\"']\n    passphrase = mine\n")
    before = dict(Config(".dvc"))
    recording.commit(Build())
    committed = git.show("HEAD", CONFIG)
    assert "hunter" not in git.run("log", "--patch", "--", ".dvc")
    for kept in ("user = ana", "ask_password", "alias/store", "ssh://ana@host.example:22/store", "/keys/ana"):
        assert kept in committed
    assert dict(Config(".dvc")) == before
    assert all(f"hunter{number}" in LOCAL_CONFIG.read_text() for number in range(13))
    assert recording.commit(Build()) is None


@pytest.mark.parametrize(
    ("url", "shared"),
    [
        ("https://ana:hunter@files.example/store", "https://files.example/store"),
        ("ssh://ana:hun/t@er@files.example:22/store", "ssh://files.example:22/store"),
        ("webdavs://ana@mail.example:hunter@files.example/store", "webdavs://files.example/store"),
        ("https://hunter@files.example/store", "https://files.example/store"),
        ("https://files.example/store?sv=2024&sig=hunter", "https://files.example/store"),
        ("azure://ContainerName=store;AccountKey=hunter", "azure://ContainerName=store"),
        ("ssh://ana@files.example:/mail/a@b", "ssh://ana@files.example:/mail/a@b"),
        ("/mnt/backup/a@b", "/mnt/backup/a@b"),
    ],
)
def test_an_address_travels_without_its_credentials(url, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".dvc").mkdir()
    CONFIG.write_text(f"['remote \"store\"']\n    url = {url}\n")
    move_to_local_config()
    assert CONFIG.read_text().split()[-1] == shared
    assert url == shared or (url in LOCAL_CONFIG.read_text() and LOCAL_CONFIG.stat().st_mode & 0o077 == 0)
