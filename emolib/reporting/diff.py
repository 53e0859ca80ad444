"""A diff in words and tables, for a terminal or as Markdown."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rich.console import Console
from rich.table import Table

from emolib.base.report_table import ReportTable
from emolib.evaluation.diff.data import CorpusDiff, LexiconDiff, Shift
from emolib.evaluation.diff.models import FlippedRow, ModelDiff, Paired
from emolib.evaluation.diff.old_rows import OldRows
from emolib.evaluation.diff.verdicts import Diff, ExperimentDiff
from emolib.reporting import markdown
from emolib.reporting.formatting import MISSING, counted, number, p_value, titled

LABELS = 5
EXCERPT = 120
_VERDICTS = ["experiment", "metric", "old", "new", "change", "95% interval", "p (Holm)", "verdict"]
_STYLES = {"better": "green", "worse": "bold red", "not compared": "yellow"}


@dataclass(frozen=True)
class SectionTitle:
    text: str


Block = SectionTitle | ReportTable | str


def as_markdown(diff: Diff, quote: bool = False) -> str:
    """Unless told to `quote`, it names rows by id and holds no text of a corpus or lexicon: pull requests travel."""

    def draw(block: Block) -> str:
        if isinstance(block, SectionTitle):
            return f"### {markdown.escape(block.text)}"
        return markdown.report_table(block) if isinstance(block, ReportTable) else markdown.escape(block)

    return markdown.blocks(*map(draw, _blocks(diff, quote))) + "\n"


def show(diff: Diff) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200  # a log or a pipe has no edge to wrap at
    for block in _blocks(diff, quote=True):
        if isinstance(block, SectionTitle):
            console.print(f"\n{block.text}", style="bold underline")
        elif isinstance(block, str):
            console.print(block, soft_wrap=True)
        else:
            table = Table(box=None, padding=(0, 0, 0, 2))
            for column in block.columns:
                table.add_column(column, overflow="fold")
            for row in block.rows:
                table.add_row(*map(number, row), style=_STYLES.get(str(row[-1])))
            console.print(f"\n{block.title}", style="bold")
            console.print(table, *filter(None, [block.note]))


def corpus_sentence(name: str, corpus: CorpusDiff, changes: str) -> str:
    sentence = f"Corpus {name}, from {corpus.old_rows:,} to {counted(corpus.new_rows, 'row')}: {changes}"
    for kind, labels in (("New", corpus.new_labels), ("Lost", corpus.lost_labels)):
        if labels:
            sentence += f" {kind} labels: {', '.join(labels)}."
    return sentence


def lexicon_sentence(name: str, lexicon: LexiconDiff) -> str:
    counts = f"{counted(lexicon.added, 'term')} added, {lexicon.removed:,} removed, {lexicon.changed:,} changed"
    return f"Lexicon {name}: {counts}."


def _blocks(diff: Diff, quote: bool) -> Iterator[Block]:
    yield SectionTitle(f"From {diff.old} to {diff.new}")
    if diff.stale:
        yield f"The working tree has changes that are not built, so they are not shown: {diff.stale[0]} is out of date."
    yield from filter(None, [*diff.notes, diff.best_missing])
    yield _overview(diff) if diff.experiments else "Neither version has results."
    yield from _remarks(diff.experiments)
    if diff.against_best:
        yield _against_best(diff)
        yield from _remarks({f"{name}, against {diff.best[name]},": each for name, each in diff.against_best.items()})
    yield SectionTitle("Data")
    if not diff.data_changed and diff.stale:
        yield "The data that is built has not changed, but it may be out of date."
    elif not diff.data_changed:
        yield "No change in data."
    for name, corpus in diff.corpora.items():
        yield from _corpus(name, corpus)
    for name, lexicon in diff.lexicons.items():
        terms = "".join(f" {kind.title()}: {', '.join(found)}." for kind, found in lexicon.examples.items() if quote)
        yield lexicon_sentence(name, lexicon) + terms
    if diff.params:
        rows = [[key, _value(change.old), _value(change.new)] for key, change in diff.params.items()]
        yield ReportTable(title="Params", columns=["key", "old", "new"], rows=rows)
    for name, experiment in diff.experiments.items():
        if details := list(_experiment(experiment, diff, quote)):
            yield SectionTitle(name)
            yield from details


def _overview(diff: Diff) -> ReportTable:
    paired = {name: each.shared for name, each in diff.experiments.items() if each.shared and each.p_holm is not None}
    one_seed = [name for name, shared in paired.items() if not shared.covers_seeds]
    note = _grounds(diff.experiments, diff.old, diff.new)
    if one_seed:
        which = "" if len(one_seed) == len(paired) else f" of {', '.join(one_seed)}"
        note += (
            f" The intervals{which} cover the choice of test rows, not training seeds: several seeds would add that."
        )
    return ReportTable(title="Verdicts", columns=_VERDICTS, rows=_verdicts(diff.experiments), note=note)


def _against_best(diff: Diff) -> ReportTable:
    notes = [_grounds({name: each}, diff.best[name], diff.new) for name, each in diff.against_best.items()]
    title = "Against the best accepted version"
    return ReportTable(title=title, columns=_VERDICTS, rows=_verdicts(diff.against_best), note=" ".join(notes).strip())


def _verdicts(experiments: dict[str, ExperimentDiff]) -> list[list[str]]:
    rows = []
    for name, each in experiments.items():
        tested = each.headline if each.p_holm is not None else None
        figures = _cells(tested or each.metrics[each.variant][each.metric])
        rows.append(
            [name, titled(each.metric), *figures, _interval(tested), p_value(each.p_holm) or MISSING, each.verdict]
        )
    return rows


def _grounds(experiments: dict[str, ExperimentDiff], old: str, new: str) -> str:
    """Whose rows and answers each experiment's figures are on."""
    names: dict[str, list[str]] = {}
    for name, each in experiments.items():
        grounds = "each version's own test rows and answers" if each.p_holm is None else each.grounds(old, new)
        names.setdefault(grounds, []).append(name)
    return " ".join(f"The figures of {', '.join(some)} are on {grounds}." for grounds, some in names.items())


def _remarks(experiments: dict[str, ExperimentDiff]) -> Iterator[str]:
    for name, each in experiments.items():
        if each.losses:
            yield f"{name} has other data: {'; '.join(each.losses)}."
        if each.reason:
            yield f"{name} could not be compared: {each.reason}."


def _corpus(name: str, corpus: CorpusDiff) -> Iterator[Block]:
    def parts(counts: dict[str, int]) -> str:
        shown = ", ".join(f"{count:,} {part}" for part, count in list(counts.items())[:LABELS])
        return f" ({shown}{', …' if len(counts) > LABELS else ''})" if counts else ""

    changes = (
        f"{corpus.added:,} added, {corpus.removed:,} removed, {corpus.edited:,} edited, "
        f"{corpus.relabelled:,} relabelled{parts(corpus.relabelled_by_split)}, "
        f"{corpus.moved:,} moved between splits{parts(corpus.moves)}."
    )
    if not any((corpus.added, corpus.removed, corpus.edited, corpus.relabelled, corpus.moved)):
        changes += " Only its ids, order within documents, other columns or dropped rows changed."
    yield corpus_sentence(name, corpus, changes)
    if any(share.change != 0 for share in corpus.label_shares.values()):
        yield _shifts(f"Label shares in {name}", "label", corpus.label_shares)


def _experiment(experiment: ExperimentDiff, diff: Diff, quote: bool) -> Iterator[Block]:
    """Yield an experiment's details, or nothing where nothing moved."""
    shared = experiment.shared
    plain = experiment.metrics
    old_rows = experiment.old_rows
    figures = [
        *(shift for row in plain.values() for shift in row.values()),
        *(shared.metrics.values() if shared else ()),
        *(old_rows.metrics.values() if old_rows else ()),
    ]
    rows_moved = shared and (shared.changed_answers or any(shared.turned.values()))
    if not (any(shift.change for shift in figures) or rows_moved or experiment.new_labels):
        return
    for label, f1 in experiment.new_labels.items():
        yield f"The new label {label} has an F1 of {number(f1)} on the test rows and answers of {diff.new}."
    if shared:
        yield from _answers(shared, experiment.metric)
        yield from _shared(shared, diff.new, quote)
    if old_rows and old_rows.metrics and not (shared and shared.rows == old_rows.total and not shared.changed_answers):
        yield _old_rows(old_rows, diff.old)
    if not shared or any(plain[experiment.variant].get(n) != Shift.of(m.old, m.new) for n, m in shared.metrics.items()):
        own = {titled(metric): shift for metric, shift in plain[experiment.variant].items()}
        yield _shifts("On each version's own test rows and answers", "metric", own)
    if len(plain) > 1:
        variants = {name: row[experiment.metric] for name, row in plain.items() if experiment.metric in row}
        yield _shifts(f"Each variant's {titled(experiment.metric)}", "variant", variants)


def _answers(shared: ModelDiff, metric: str) -> Iterator[Block]:
    if metric not in shared.answers_change:
        return
    yield (
        f"The answers of {counted(shared.changed_answers, 'shared test row')} changed. That moved {titled(metric)} by "
        f"{_signed(shared.answers_change[metric])}, and the model moved it by {_signed(shared.metrics[metric].change)}."
    )
    views: dict[str, Mapping[str, Shift]] = {
        "the new answers, as below": shared.metrics,
        "the old answers": shared.on_old_answers,
        "the rows that kept their answers": shared.on_unchanged_answers,
    }
    yield _shifts(
        f"Both models' {titled(metric)}", "on", {on: view[metric] for on, view in views.items() if metric in view}
    )


def _old_rows(found: OldRows, old: str) -> ReportTable:
    counts = {
        "Gone, and scored with the new saved model": found.gone,
        "Left out because a model trained on them, or on near copies": found.trained_on,
        "Left out because the saved model cannot score them": found.unscored,
    }
    note = " ".join(f"{kind}: {count:,}." for kind, count in counts.items() if count)
    return _paired(f"On {counted(found.rows, 'test row')} of {old}, with its answers", found.metrics, note)


def _paired(title: str, metrics: dict[str, Paired], note: str = "") -> ReportTable:
    rows = [[titled(name), *_cells(paired), _interval(paired)] for name, paired in metrics.items()]
    return ReportTable(title=title, columns=["metric", "old", "new", "change", "95% interval"], rows=rows, note=note)


def _shared(shared: ModelDiff, new: str, quote: bool) -> Iterator[Block]:
    drawn = f", resampled as {counted(shared.documents, 'document')}" if shared.documents else ""
    yield _paired(f"On {counted(shared.rows, 'shared test row')}{drawn}, with the answers of {new}", shared.metrics)
    if moved := {label: shift for label, shift in list(shared.labels.items())[:LABELS] if shift.change}:
        yield _shifts("The labels whose F1 moved most", "label", moved)
    for way, count in shared.turned.items():
        title = f"{counted(count, 'row')} turned {way}"
        examples = shared.examples[way]
        columns = ["text" if quote else "id", "answer", "old", "new"]
        yield (
            ReportTable(title=title, columns=columns, rows=[_flipped(t, quote) for t in examples])
            if examples
            else f"{title}."
        )


def _flipped(row: FlippedRow, quote: bool) -> list[str]:
    labels = (", ".join(names) or MISSING for names in (row.answer, row.old, row.new))
    return [_short(row.text if quote else row.id), *labels]


def _shifts(title: str, noun: str, shifts: dict[str, Shift]) -> ReportTable:
    rows = [[name, *_cells(shift)] for name, shift in shifts.items()]
    return ReportTable(title=title, columns=[noun, "old", "new", "change"], rows=rows)


def _cells(shift: Shift) -> list[str]:
    return [number(shift.old), number(shift.new), _signed(shift.change)]


def _signed(value: float | None) -> str:
    return MISSING if value is None else f"{value:+z.3f}"


def _interval(paired: Paired | None) -> str:
    return f"{_signed(paired.low)} to {_signed(paired.high)}" if paired and paired.low is not None else MISSING


def _value(value: object) -> str:
    return MISSING if value is None else _short(json.dumps(value, ensure_ascii=False, default=str))


def _short(text: str) -> str:
    """Cut to length, and without the control characters that a terminal would obey."""
    text = "".join(letter if letter >= " " and not "\x7f" <= letter <= "\x9f" else " " for letter in text)
    return text if len(text) <= EXCERPT else text[:EXCERPT] + "…"
