"""Crawling Instagram, alone or followed by the rebuild. A login is a name here: its session never reaches Prefect."""

from datetime import date

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from emolib.base.settings import parse
from emolib.orchestration.logs import private, tell
from emolib.orchestration.stage_tasks import may_pass
from emolib.workspace import paths
from emolib.workspace.add import crawling
from flows.pipeline import pipeline

RETRY_SECONDS = [60.0, 600.0]
"""A retry resumes the crawl, and waits out any rate limit first."""


@task(
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=len(RETRY_SECONDS),
    retry_delay_seconds=RETRY_SECONDS,
    retry_condition_fn=may_pass,
)
@private
def collect(order: crawling.Order) -> int:
    return crawling.collect(order, tell).posts


@flow(persist_result=False)
@private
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
    order = parse(crawling.Order, locals(), "crawl")
    paths.enter()
    return collect(order)


@flow(persist_result=False)
@private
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
