"""Crawling Instagram, alone or followed by the rebuild. A login is a name here: its session never reaches Prefect."""

from datetime import date

from prefect import flow

from emolib.orchestration import steps
from flows.pipeline import pipeline


@flow(persist_result=False)
@steps.private
def crawl(
    name: str = "instagram",
    hashtags: tuple[str, ...] = (),
    emotions: tuple[str, ...] = (),
    quota: int = 200,
    since: date | None = None,
    until: date | None = None,
    days: int | None = None,
    login: str | None = None,
) -> int:
    """Collect posts into a new version of inputs/<name>, as `emolib crawl` does."""
    return steps.crawl(**locals())


@flow(persist_result=False)
@steps.private
def nightly(
    name: str = "instagram",
    hashtags: tuple[str, ...] = (),
    emotions: tuple[str, ...] = (),
    quota: int = 200,
    since: date | None = None,
    until: date | None = None,
    days: int | None = None,
    login: str | None = None,
    gate: bool = True,
    min_drop: float = 0.0,
) -> None:
    """Crawl, rebuild, record the version, publish what changed, and put it through the gate."""
    crawl(name, hashtags, emotions, quota, since, until, days, login)
    pipeline(record=True, gate=gate, min_drop=min_drop)
