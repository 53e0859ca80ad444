from typing import Annotated

import typer


def command(
    hashtags: Annotated[
        list[str] | None, typer.Argument(help="By default, all on the list of emotion hashtags.")
    ] = None,
    emotion: Annotated[list[str] | None, typer.Option(help="Take this emotion's hashtags from the list.")] = None,
    name: Annotated[str, typer.Option(help="The folder in inputs/ that the posts join.")] = "instagram",
    quota: Annotated[int, typer.Option(help="The newest so many posts of each hashtag, counting those held.")] = 200,
    since: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day (UTC).")] = None,
    until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The last day.")] = None,
    days: Annotated[int | None, typer.Option(help="Start this many days back, instead of --since.")] = None,
    login: Annotated[str | None, typer.Option(help="Whose session from `instaloader --login` to use.")] = None,
) -> None:
    """Collect Instagram posts by hashtag. Instagram's terms and the law on personal data apply."""
    from emolib.base.settings import parse
    from emolib.workspace import paths
    from emolib.workspace.add import crawl

    paths.enter()
    wanted = {"name": name, "hashtags": hashtags or (), "emotions": emotion or (), "quota": quota, "login": login}
    request = parse(crawl.CrawlRequest, wanted | {"since": since, "until": until, "days": days}, "crawl")
    collected = crawl.collect(request)
    if collected.in_params:
        print("Rebuild with `dvc repro` or `emolib run`.")
    elif collected.folder.is_dir():
        print(f"Label them and train with `emolib add {collected.folder.as_posix()}`, then `dvc repro`.")
