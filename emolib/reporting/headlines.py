"""The README's four figures: with no labels, with a few, with a whole corpus, and the speed."""

from collections.abc import Mapping, Sequence
from typing import Any

from emolib.evaluation.transfer import MEAN
from emolib.packages.measuring import PackageRecord
from emolib.ready.catalog import ENGLISH
from emolib.reporting.comparison import BEST
from emolib.reporting.formatting import heading
from emolib.reporting.markdown import escape, grid
from emolib.reporting.published import Published

FINE_TUNED = "encoder-emoint"
"""It stands for fine-tuning, as it has an official test set with a published figure on it."""
LABELS = 200

Benchmarks = Mapping[str, Mapping[str, Any]]
"""It holds the files of results/benchmarks/, by name."""


def table(studies: Sequence[Published], packages: Sequence[PackageRecord], benchmarks: Benchmarks) -> str:
    """Return a row for each figure that has been measured."""
    rows = [_no_labels(packages), _few_labels(benchmarks), _fine_tuned(studies), _speed(benchmarks)]
    return grid(("With", "emolib", "Measured on", "Others, on the same rows"), filter(None, rows), text_columns=4)


def _no_labels(packages: Sequence[PackageRecord]) -> list[str] | None:
    transfer = next((package.measures.transfer for package in packages if package.name == ENGLISH), {})
    if MEAN not in transfer:
        return None
    mean = transfer[MEAN]
    return [
        "[no labels](docs/ready-models.md)",
        f"**{mean.value:.2f}** macro F1",
        f"the basic emotions in {len(transfer) - 1} corpora that `{ENGLISH}` never saw",
        "",
    ]


def _few_labels(benchmarks: Benchmarks) -> list[str] | None:
    if not (found := benchmarks.get("few_labels", {}).get("Macro F1 with few labels")):
        return None
    place = next(i for i, row in enumerate(found["rows"]) if row[0].startswith("mean"))
    mean = dict(zip(found["columns"], found["rows"][place], strict=True))
    return [
        f"[{LABELS} labels](docs/performance.md#few_labels)",
        f"**{mean[f'emolib, {LABELS} labels']:.2f}** macro F1",
        f"a harder task: all of each corpus's own labels, in {place} corpora",
        f"{mean[f'logistic, {LABELS} labels']:.2f} for logistic regression on MiniLM",
    ]


def _fine_tuned(studies: Sequence[Published]) -> list[str] | None:
    for study in studies:
        for comparison in study.comparisons:
            if comparison.name == FINE_TUNED:
                record = comparison.result.record
                value = comparison.result.metrics[record.headline][record.metric]
                theirs = {q.by: q.figures.get(BEST, {}).get(record.metric) for q in comparison.quotes}
                quoted = (f"{figure:.2f} for {escape(by)}" for by, figure in theirs.items() if figure is not None)
                return [
                    f"[a corpus to fine-tune on](docs/results.md#{study.name})",
                    f"**{value:.2f}** {heading(record.metric).removesuffix(' official')}",
                    "EmoInt's test set, in one run",
                    ", ".join(quoted),
                ]
    return None


def _speed(benchmarks: Benchmarks) -> list[str] | None:
    if not (found := benchmarks.get("ready_prediction", {}).get("Scoring with a ready model")):
        return None
    (_, ours, *_), *rivals = found["rows"]
    name, rate, *_ = max(rivals, key=lambda row: row[1])
    return [
        "[texts to score](docs/performance.md#ready_prediction)",
        f"**{ours:,.0f}** a second",
        escape(found["machine"].partition(" (")[0]),
        f"{rate:,.0f} for {escape(name.rpartition('/')[2])}",
    ]
