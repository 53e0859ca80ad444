"""Generate the docs' figures from results/, and the Python reference from the docstrings.

With --check, say whether those are up to date, the verdicts hold, and all links and commands lead somewhere.
"""

import argparse
import re
import runpy
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from emolib.base.errors import EmolibError, exit_on_error
from emolib.base.files import read_json, write_text
from emolib.base.settings import parse
from emolib.evaluation.details import Result
from emolib.packages.measuring import PackageRecord
from emolib.reporting import headlines, package_card, performance, published
from emolib.reporting.markdown import blocks
from emolib.workspace import paths

ROOT = Path(__file__).resolve().parent.parent
GENERATED = "<!-- Generated from results/ by `python scripts/update_docs.py`. Edits here are lost. -->"
FROM_THE_CODE = "<!-- Generated from the docstrings by `python scripts/update_docs.py`. Edits here are lost. -->"
MARKED = re.compile(r"(?<=<!-- results -->).*?(?=<!-- /results -->)", re.DOTALL)


@cache
def script(name: str) -> dict[str, Any]:
    """Return what another file of this folder defines. The folder is no package."""
    return runpy.run_path(str(ROOT / f"scripts/{name}.py"))


def read_results(root: Path) -> list[Result]:
    results = []
    for file in sorted((root / paths.METRICS).glob("*.json")):
        record = read_json(root / paths.RECORDS / file.name)
        values = {"metrics": read_json(file), "record": record, "intervals": record.get("intervals", {})}
        results.append(parse(Result, values, file.name))
    return results


def read_packages(root: Path) -> list[PackageRecord]:
    files = sorted((root / paths.PACKAGE_RECORDS).glob("*.json"))
    return [parse(PackageRecord, read_json(file), file.name) for file in files]


def performance_page(root: Path) -> str:
    benchmarks = {
        file.stem: {title: parse(performance.Measurement, entry, file.name) for title, entry in read_json(file).items()}
        for file in sorted((root / "results/benchmarks").glob("*.json"))
    }
    outline = YAML(typ="safe").load(ROOT / "benchmarks/outline.yaml")
    return performance.page(benchmarks, parse(performance.Outline, outline, "outline.yaml"))


def package_pages(root: Path) -> dict[Path, str]:
    """Return each ready model's card, and the page that sums them up."""
    records = read_packages(root)
    if not records:
        return {}
    page = root / "docs/ready-models.md"
    cards = {
        root / "emolib/ready" / record.name / "README.md": blocks(GENERATED, package_card.card(record)) + "\n"
        for record in records
    }
    return cards | {page: MARKED.sub(lambda _: f"\n\n{package_card.headlines(records)}\n\n", page.read_text("utf-8"))}


def pages(root: Path) -> dict[Path, str | None]:
    """What each generated file should hold. None for a plot that no result calls for."""
    studies = published.Published.every(read_results(root))
    docs = root / "docs"
    readme = root / "README.md"
    wanted: dict[Path, str | None] = dict.fromkeys(docs.glob(published.SWEEPS.format("*")))
    wanted |= {docs / name: image for name, image in published.sweep_images(studies).items()}
    wanted[docs / "results.md"] = blocks(GENERATED, published.results_page(studies)) + "\n"
    wanted[docs / "performance.md"] = blocks(GENERATED, performance_page(root)) + "\n"
    wanted[docs / "python-reference.md"] = blocks(FROM_THE_CODE, script("python_reference")["page"]()) + "\n"
    benchmarks = {file.stem: read_json(file) for file in (root / "results/benchmarks").glob("*.json")}
    figures = headlines.table(studies, read_packages(root), benchmarks)
    wanted[readme] = MARKED.sub(lambda _: f"\n\n{figures}\n\n", readme.read_text("utf-8"))
    return wanted | package_pages(root)


def update(root: Path, check: bool) -> None:
    stale = {
        file: text for file, text in pages(root).items() if text != (file.read_text("utf-8") if file.exists() else None)
    }
    names = ", ".join(file.relative_to(root).as_posix() for file in stale)
    if check and stale:
        raise EmolibError(f"The docs disagree with results/ or the code: {names}. Run `python scripts/update_docs.py`.")
    for file, text in stale.items():
        if text is None:
            file.unlink()
        else:
            write_text(file, text)
    print(f"Updated {names}." if stale else "The docs agree with results/ and the code.")


def check_claims() -> None:
    """Fail if a verdict that the docs put in words disagrees with results/."""
    if broken := list(script("claims")["broken"]()):
        raise EmolibError(
            "\n".join(["The docs' verdicts disagree with results/. Mend the page and its claim:", *broken])
        )


def check_references(root: Path) -> None:
    """Fail if a page names a link, command or option that is not there, or the product a file that it does not ship."""
    if broken := list(script("references")["broken"](root)):
        raise EmolibError("\n".join(broken))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if something would change")
    check = parser.parse_args().check
    with exit_on_error():
        update(ROOT, check)
        if check:
            check_claims()
            check_references(ROOT)
