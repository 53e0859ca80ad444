"""The documentation's pages about the studies, made from published results and the studies' quotes alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emolib.evaluation.details import Result
from emolib.reporting import charts, markdown, tables
from emolib.reporting.comparison import FLOOR, Comparison, every_quote
from emolib.reporting.formatting import counted, number
from emolib.reporting.markdown import blocks, escape, grid
from emolib.studies import catalog
from emolib.studies.catalog import Quote

SWEEPS = "images/sweep-{}.svg"
BEST = "best_published"
"""What a quote calls the best figure that anyone has published, whatever the method."""

_HOW_TO_READ = f"""\
- Every plain figure is a test score from the pipeline. The best of ours in a column is bold, and ↓ marks a loss.
- A figure like (*0.500*<sup>a</sup>) is quoted from a paper. Its note says how the paper's setting differs from ours.
- `{FLOOR}` is TF-IDF with a linear model on the same corpus and split: the floor that a method has to beat.
- p is from a two-sided paired t-test over folds and seeds, of the first metric unless a table says otherwise.
  Corrected p allows for folds sharing their training rows (Nadeau & Bengio 2003).
  Neither is adjusted for the number of variants.
- results/metrics/ has every metric, and results/runs/ each run's params, hashes and library versions."""


@dataclass(frozen=True)
class Published:
    """A study, and those of its experiments that have results."""

    name: str
    study: catalog.Study
    comparisons: tuple[Comparison, ...]

    @classmethod
    def every(cls, results: Sequence[Result]) -> list["Published"]:
        """Return all studies but the starter. A floor or a quote may come from another study."""
        studies = {name: study for name, study in catalog.studies().items() if name != catalog.STARTER}
        listed = {name for study in studies.values() for name in study.params["experiments"]}
        results = [result for result in results if result.record.experiment in listed]
        found = {result.record.experiment: Comparison.of(result, results, every_quote()) for result in results}
        return [
            cls(name, study, tuple(found[key] for key in study.params["experiments"] if key in found))
            for name, study in studies.items()
        ]

    @property
    def subjects(self) -> list[Comparison]:
        """Return the comparisons, without the floors that stand in another experiment's table."""
        floors = [comparison.floor for comparison in self.comparisons]
        return [comparison for comparison in self.comparisons if comparison.result not in floors]

    @property
    def leading(self) -> list[Comparison]:
        """On each corpus, the first experiment of the study's own method, which is the first that is no floor."""
        entries = self.study.params["experiments"]
        own = next((entry["method"] for entry in entries.values() if entry["method"] != FLOOR), FLOOR)
        first = {entry["corpus"]: name for name, entry in reversed(entries.items()) if entry["method"] == own}
        return [comparison for comparison in self.comparisons if comparison.name in first.values()]


def results_page(studies: Sequence[Published]) -> str:
    contents = "\n".join(f"| [{each.name}](#{each.name}) | {escape(each.study.title)} |" for each in studies)
    return blocks("# Results", f"| Study | Subject |\n| --- | --- |\n{contents}", _HOW_TO_READ, *map(_study, studies))


def sweep_images(studies: Sequence[Published]) -> dict[str, str]:
    """Return the charts by their paths, relative to the results page."""
    return {
        _image(comparison, parameter): charts.sweep(comparison, parameter)
        for each in studies
        for comparison in each.subjects
        for parameter in comparison.sweeps
    }


def headlines(studies: Sequence[Published]) -> str:
    """Return a short table: each study's own method, a row for each corpus or for a mean that the paper gives."""
    studies = [each for each in studies if "packages" not in each.study.params]  # a package has a card instead
    rows = [[f"[{each.name}](docs/results.md#{each.name})", *row] for each in studies for row in _headlines(each)]
    columns = ("Study", "Corpus", "Variant", "Metric", "Here", "Linear floor", "Paper (quoted)")
    note = (
        "The papers' corpora, splits, labels or vectors differ from ours: [docs/results.md](docs/results.md) says how."
    )
    return blocks(grid(columns, rows, text_columns=4), note) if rows else "No study's method has published results."


def _headlines(each: Published) -> Iterator[list[str]]:
    left = {comparison.name: comparison for comparison in each.leading}
    for quote in each.study.quotes:
        if len(quote.experiments) > 1 and left.keys() >= set(quote.experiments):
            yield _headline([left.pop(name) for name in quote.experiments], [quote])
    for comparison in left.values():
        yield _headline([comparison], comparison.quotes)


def _headline(parts: Sequence[Comparison], quotes: Sequence[Quote]) -> list[str]:
    """Return means over the parts, of the headline metric or, where the paper gives only others, of those."""
    record = parts[0].result.record
    corpora = ", ".join(part.result.record.corpus for part in parts)
    rivals = (quote.figures.get(name) for name in (record.headline, BEST) for quote in quotes)
    quoted = next(filter(None, rivals), {})
    metrics = list(quoted) if quoted and record.metric not in quoted else [record.metric]
    figures = (
        [tables.mean([part.result.metrics[record.headline].get(metric) for part in parts]) for metric in metrics],
        [tables.mean([part.floor_value(metric) for part in parts]) for metric in metrics],
        [quoted.get(metric) for metric in metrics],
    )
    names = (f"mean of {corpora}" if parts[1:] else corpora, record.headline, " / ".join(map(tables.heading, metrics)))
    return [*map(escape, names), *(" / ".join(map(number, values)) for values in figures)]


def _study(each: Published) -> str:
    done = [comparison.name for comparison in each.comparisons]
    lacking = ", ".join(f"`{name}`" for name in catalog.experiments(each.name) if name not in done)
    means = [markdown.results(table) for table in tables.mean_tables(each.study.quotes, each.comparisons)]
    return blocks(
        f"## {each.name}",
        f"{escape(each.study.title.rstrip('.'))}. To rebuild it: `emolib add {each.name} && dvc repro`.",
        lacking and f"Not run: {lacking}.",
        blocks(f"### {each.name} across corpora", *means) if means else "",
        *map(_experiment, each.subjects),
        _runs(each) if done else "",
    )


def _experiment(comparison: Comparison) -> str:
    record = comparison.result.record
    parts = [markdown.results(tables.results(comparison, comparison.variants))] if comparison.variants else []
    if tests := tables.paired_tests(comparison):
        parts.append(markdown.results(tests))
    for parameter in comparison.sweeps:
        parts.append(f"![{tables.heading(record.metric)} by {escape(parameter)}]({_image(comparison, parameter)})")
        parts.append(markdown.results(tables.sweep(comparison, parameter)))
    return blocks(f"### {comparison.name}", escape(record.notice), *parts, *map(markdown.report_table, record.exhibits))


def _runs(each: Published) -> str:
    records = [comparison.result.record for comparison in each.comparisons]
    rows = [
        (
            record.experiment,
            escape(f"{record.device}, {counted(record.cores, 'core')}"),
            (record.commit or "")[:7],
            number(record.runs),
            f"{record.seconds:,.0f}",
        )
        for record in records
    ]
    columns = ("experiment", "device", "commit", "folds × seeds", "seconds to train")
    note = "The seconds leave out features, and the machine may have had other work: they are no benchmark."
    return blocks(f"### How {each.name} was run", grid(columns, rows, text_columns=3), note)


def _image(comparison: Comparison, parameter: str) -> str:
    return SWEEPS.format(re.sub(r"\W", "-", f"{comparison.name}-{parameter}"))
