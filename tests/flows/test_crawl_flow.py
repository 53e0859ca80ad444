"""Crawl, rebuild and diff as one flow, with the real Instaloader over mocked HTTP."""

import pytest

from emolib.base.errors import EmolibError
from emolib.orchestration import steps
from emolib.orchestration.server import flush_logs
from emolib.workspace import git
from emolib.workspace.add.posts import posts_entry
from flows import crawl
from tests.posts.conftest import instagram  # noqa: F401


def test_a_nightly_run_retries_records_and_keeps_the_session_out_of_prefect(
    workspace,
    prefect_api,
    instagram,  # noqa: F811
    monkeypatch,
):
    workspace.set(corpora={"instagram": posts_entry("inputs/instagram")})
    monkeypatch.setattr(steps, "_collect", steps._collect.with_options(retry_delay_seconds=0))
    instagram.fill("happy", 20)
    instagram.fill("sad", 20)
    instagram.failures["sad", 12] = (429, {}, {})
    before = git.head()
    with pytest.raises(EmolibError, match="too many requests"):
        crawl.nightly(hashtags=["happy", "sad"])
    assert instagram.pages.count(("sad", 12)) == 3
    assert git.head() == before

    instagram.failures.clear()
    crawl.nightly(hashtags=["happy", "sad"])
    assert "inputs/instagram.dvc" in git.run("show", "--name-only")
    assert "The gate accepted it" in git.run("log", "-1")
    assert "diff" in [artifact.key for artifact in prefect_api.read_artifacts(sort="CREATED_DESC", limit=2)]
    flush_logs()
    seen = repr(
        [prefect_api.read_logs(sort="TIMESTAMP_DESC"), prefect_api.read_flow_runs(), prefect_api.read_task_runs()]
    )
    assert "40 new posts" in seen
    assert instagram.secret not in seen + git.run("log", "--patch")
