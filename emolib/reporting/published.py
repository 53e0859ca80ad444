"""The documentation's results page, made from published results and the studies' quotes alone."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emolib.evaluation.details import Result
from emolib.reporting import charts, markdown, rows, tables
from emolib.reporting.about import about
from emolib.reporting.comparison import BEST, FLOOR, PAPER, Comparison, every_quote
from emolib.reporting.formatting import MISSING, counted, heading, number
from emolib.reporting.markdown import blocks, cell_text, escape, grid
from emolib.studies import catalog
from emolib.studies.catalog import Quote

SWEEPS = "images/sweep-{}.svg"
AS_WRITTEN = "paper's setting"
OURS = "our setting"
MANY = 6
"""A study whose method runs on more corpora, in one setting, gets one table of them all."""

_HOW_TO_READ = f"""\
- Every upright figure is a test score from the pipeline. The best of ours in a column is bold, and ↓ marks a loss.
- A range after a figure is its 95% bootstrap interval over the test rows. A run that was recorded without intervals has
  ± the standard deviation over its folds and seeds instead, or nothing if it was a single run.
- A figure in italics is quoted. It stands beside ours only if it was measured on the same test rows.
- The **{AS_WRITTEN}** is the method as its authors wrote it. **Our setting** has the changes that its page lists.
- `{FLOOR}` is TF-IDF with a linear model on the same test rows: the floor that a method has to beat.
- A paired test is a two-sided t-test of the first metric, over folds and seeds. The p in brackets allows for folds
  sharing their training rows (Nadeau & Bengio 2003). Neither is adjusted for the number of variants.
- results/metrics/ has every metric and each point of a sweep. results/runs/ has each run's params, hashes, library
  versions, curves and working tables. Times leave out features, on a machine that may have had other work: they are no
  benchmark."""

Settings = dict[str, Comparison]
"""It holds one or two experiments on the same test rows, by the name of their setting. The paper's comes first."""


@dataclass(frozen=True)
class Published:
    """A study, and those of its experiments that have results."""

    name: str
    study: catalog.Study
    comparisons: tuple[Comparison, ...]

    @classmethod
    def every(cls, results: Sequence[Result]) -> list["Published"]:
        """Return the studies, less the starter and those whose packages have cards. A floor may be another study's."""
        studies = {
            name: study
            for name, study in catalog.studies().items()
            if name != catalog.STARTER and "packages" not in study.params
        }
        listed = {name for study in studies.values() for name in study.params["experiments"]}
        results = [result for result in results if result.record.experiment in listed]
        quotes = every_quote()
        found = {result.record.experiment: Comparison.of(result, results, quotes) for result in results}
        return [
            cls(name, study, tuple(found[key] for key in study.params["experiments"] if key in found))
            for name, study in studies.items()
        ]

    @property
    def method(self) -> str:
        """The study's own method is the first that is no floor."""
        entries = self.study.params["experiments"].values()
        return next((entry["method"] for entry in entries if entry["method"] != FLOOR), FLOOR)

    @property
    def subjects(self) -> list[Settings]:
        """Return the experiments that have tables, each with its twin where both were tested on the same rows."""
        twins: dict[str, list[Comparison]] = {}
        for comparison in self.comparisons:
            if comparison.result.record.method != FLOOR or self.method == FLOOR:
                twins.setdefault(comparison.name.removesuffix(PAPER), []).append(comparison)
        found: list[Settings] = []
        for pair in twins.values():
            pair.sort(key=lambda each: not each.name.endswith(PAPER))
            named = {AS_WRITTEN if each.name.endswith(PAPER) else OURS: each for each in pair}
            if rows.same_rows(pair[0].result, pair[-1].result):
                found.append(named)
            else:
                found += [{setting: each} for setting, each in named.items()]
        return found

    @property
    def leading(self) -> list[Settings]:
        """On each corpus, the first experiment of the study's own method leads, in both of its settings."""
        entries = self.study.params["experiments"]
        own = [name for name, entry in entries.items() if entry["method"] == self.method and not name.endswith(PAPER)]
        first = {entries[name]["corpus"]: name for name in reversed(own)}
        return [each for each in self.subjects if _main(each).name.removesuffix(PAPER) in first.values()]


def results_page(studies: Sequence[Published]) -> str:
    return blocks(
        "# Results",
        "Each study's own method on each of its corpora, then the studies one by one. "
        "[Ready models](ready-models.md) and [performance](performance.md) have pages of their own.",
        _summary(studies),
        _HOW_TO_READ,
        *map(_study, studies),
    )


def sweep_images(studies: Sequence[Published]) -> dict[str, str]:
    """Return the charts by their paths, relative to the results page."""
    return {
        _image(comparison, parameter): charts.sweep(comparison, parameter)
        for each in studies
        for settings in each.subjects
        for comparison in settings.values()
        for parameter in comparison.sweeps
    }


def _main(settings: Settings) -> Comparison:
    return list(settings.values())[-1]


def _floor(settings: Settings) -> Result | None:
    return next((each.floor for each in reversed(settings.values()) if each.floor), None)


def _summary(studies: Sequence[Published]) -> str:
    found = [(each, settings) for each in studies for settings in each.leading]
    if not found:
        return "No study's method has published results."
    shown = [setting for setting in (AS_WRITTEN, OURS) if any(setting in settings for _, settings in found)]
    columns = ("Study", "Corpus", "Test rows", "Metric", *map(str.capitalize, shown), "Linear", "Quoted, same rows")
    lines = [[f"[{each.name}](#{each.name})", *_summary_row(settings, shown)] for each, settings in found]
    note = "Test rows in bold are fewer than the corpus's usual ones, or stand in for them."
    return blocks(grid(columns, lines, text_columns=4), note)


def _summary_row(settings: Settings, shown: Sequence[str]) -> list[str]:
    """Show the headline metric or, where only others were published on these rows, those."""
    main = _main(settings)
    record = main.result.record
    published = [(q, q.figures[name]) for name in (record.headline, BEST) for q in main.quotes if name in q.figures]
    quote, quoted = min(published, key=lambda pair: record.metric not in pair[1], default=(None, {}))
    metrics = list(quoted) if quoted and record.metric not in quoted else [record.metric]

    def figures(result: Result | None) -> str:
        if result is None:
            return MISSING
        return "<br>".join(cell_text(tables.figure_of(result, result.record.headline, metric)) for metric in metrics)

    ours = [figures(settings[setting].result if setting in settings else None) for setting in shown]
    floor = main.result if record.method == FLOOR else _floor(settings)
    theirs = "<br>".join(f"*{number(quoted.get(metric))}*" for metric in metrics)
    return [
        escape(record.corpus),
        _test_rows(main.result),
        "<br>".join(map(heading, metrics)),
        *ours,
        figures(floor),
        f"{theirs}<br>{escape(quote.by)}" if quote else MISSING,
    ]


def _test_rows(result: Result) -> str:
    return f"**{rows.described(result)}**" if rows.is_partial(result) else rows.described(result)


def _study(each: Published) -> str:
    references = " ".join(escape(str(reference)) for reference in about(each.method).references)
    means = []
    for quote, found in tables.mean_tables(every_quote(), each.comparisons):
        if not {comparison.name for comparison in each.comparisons} >= set(quote.experiments):
            continue
        setting = f", {AS_WRITTEN}" if quote.experiments[0].endswith(PAPER) else ""
        means += [f"### {each.name} across corpora{setting}", *map(markdown.results, found)]
        if not quote.same_rows:
            means.append(_quote(quote))
    together = [settings for settings in each.leading if list(settings) == [OURS] and not _main(settings).sweeps]
    if len(together) <= MANY:
        together = []
    apart = [settings for settings in each.subjects if settings not in together]
    return blocks(
        f"## {each.name}",
        f"{escape(each.study.title.rstrip('.'))}. [The method's page](methods/{each.method}.md) explains its variants. "
        f"To rebuild it: `emolib add {each.name} && dvc repro`.",
        references and f"The paper: {references}",
        *_unbuilt(each),
        *means,
        _by_corpus([_main(settings) for settings in together]) if together else "",
        *map(_experiment, apart),
    )


def _unbuilt(each: Published) -> Iterator[str]:
    done = {comparison.name: comparison.result for comparison in each.comparisons}
    listed = [*catalog.experiments(each.name), *each.study.extras]
    if lacking := [name for name in listed if name not in done]:
        yield f"**Not built**, so there are no figures: {_names(lacking)}."
    untrained = [
        variant
        for quote in each.study.quotes
        for variant in quote.figures
        if variant != BEST
        and done.keys() & quote.experiments
        and not any(variant in result.metrics for result in done.values())
    ]
    if untrained:
        yield f"**Quoted, but not trained here**: {_names(untrained)}."


def _names(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def _by_corpus(comparisons: Sequence[Comparison]) -> str:
    """Return a row for each experiment and a column for each variant, then what others published."""
    variants = list(dict.fromkeys(variant for each in comparisons for variant in each.result.metrics))
    lines = []
    notes = []
    for comparison in comparisons:
        record = comparison.result.record
        figures = [tables.figure_of(comparison.result, variant, record.metric) for variant in variants]
        cells = ["" if figure.value is None else cell_text(figure) for figure in figures]
        floor = number(comparison.floor_value(record.metric))
        run = [f"{record.seconds:,.0f}", number(record.cores), (record.commit or "")[:7]]
        lines.append(
            [escape(record.corpus), _test_rows(comparison.result), heading(record.metric), *cells, floor, *run]
        )
        said = [escape(record.notice), *map(_quote, (*comparison.quotes, *comparison.elsewhere))]
        if any(said):
            notes.append(f"- **{escape(record.corpus)}**: {' '.join(filter(None, said))}")
    columns = ("corpus", "test rows", "metric", *variants, FLOOR, "seconds to train", "cores", "commit")
    return blocks(grid(columns, lines, text_columns=3), "\n".join(notes))


def _experiment(settings: Settings) -> str:
    main = _main(settings)
    record = main.result.record
    parts = [f"### {main.name}", _how_run(settings), escape(record.notice)]
    if main.variants:
        parts.append(markdown.results(tables.side_by_side(settings if len(settings) > 1 else {"": main})))
    for comparison in settings.values():
        for parameter in comparison.sweeps:
            parts.append(f"![{heading(record.metric)} by {escape(parameter)}]({_image(comparison, parameter)})")
    return blocks(*parts, *(_quote(quote, tables.leading(main)) for quote in main.elsewhere))


def _how_run(settings: Settings) -> str:
    result = _main(settings).result
    count = f", {counted(result.record.test_rows, 'row')}" if result.record.test_rows else ""
    sentences = [f"Scored on: {_test_rows(result)}{count}."]
    for setting, comparison in settings.items():
        record = comparison.result.record
        who = f"`{comparison.name}` ({setting}): " if AS_WRITTEN in settings else ""
        commit = f", at commit {record.commit[:7]}" if record.commit else ""
        machine = f"{escape(record.device)} with {counted(record.cores, 'core')}"
        sentences.append(f"{who}{counted(record.runs, 'run')} in {record.seconds:,.0f} s on {machine}{commit}.")
    if result.record.method != FLOOR and not _floor(settings):
        sentences.append(f"`{FLOOR}` has not run on these rows.")
    return " ".join(sentences)


def _quote(quote: Quote, metrics: Sequence[str] = ()) -> str:
    """Set a quote apart from our figures: one variant's as a sentence, and more as a table of their own."""
    table = tables.quoted_elsewhere(quote, metrics)
    where = "our test rows" if quote.same_rows else "test rows that are not known to be ours"
    title = f"Quoted from {quote.by}, on {where}"
    if len(table.rows) > 1:
        return blocks(f"<details><summary>{html.escape(title)}</summary>", markdown.results(table), "</details>")
    figures = zip(table.columns[1:], table.rows[0].cells, strict=True)
    return f"{escape(title)}: {', '.join(f'{name} {cell_text(cell)}' for name, cell in figures)}. {escape(table.note)}"


def _image(comparison: Comparison, parameter: str) -> str:
    return SWEEPS.format(re.sub(r"\W", "-", f"{comparison.name}-{parameter}"))
