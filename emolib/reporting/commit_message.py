"""A diff as the message of the commit that records it. It holds counts and scores, and no row's text or id."""

import textwrap
from collections.abc import Iterator

from emolib.evaluation.diff.data import CorpusDiff
from emolib.evaluation.diff.verdicts import Diff
from emolib.reporting.diff import corpus_sentence, lexicon_sentence
from emolib.reporting.formatting import counted, number, titled

WIDTH = 72


def describe(diff: Diff, objections: list[str] | None) -> str:
    """`objections` are the gate's, and None if the version was not put through it."""
    paragraphs = [[*_data(diff)], [*_experiments(diff)]]
    if objections is not None:
        paragraphs.append(["The gate refused it.", *objections] if objections else ["The gate accepted it."])
    body = ["\n".join(textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in lines) for lines in paragraphs]
    subject = textwrap.shorten(f"Record {_main_change(diff)}", WIDTH, placeholder=" …", break_on_hyphens=False)
    return "\n\n".join(filter(None, [subject, *body]))


def _main_change(diff: Diff) -> str:
    if diff.corpora:
        return "; ".join(f"{name}: {_rows(corpus)}" for name, corpus in diff.corpora.items())
    if diff.params:
        return f"a change to {', '.join(diff.params)}"
    if diff.lexicons:
        return f"a change to {', '.join(diff.lexicons)}"
    if rebuilt := [name for name, each in diff.experiments.items() if each.verdict != "unchanged"]:
        return f"new results of {', '.join(rebuilt)}"
    return "a run with no change in data or results"


def _rows(corpus: CorpusDiff) -> str:
    counts = corpus.model_dump(include={"added", "removed", "edited", "relabelled", "moved"})
    return ", ".join(f"{counted(count, 'row')} {kind}" for kind, count in counts.items() if count) or "the same rows"


def _data(diff: Diff) -> Iterator[str]:
    for name, corpus in diff.corpora.items():
        yield corpus_sentence(name, corpus, f"{_rows(corpus)}.")
    for name, lexicon in diff.lexicons.items():
        yield lexicon_sentence(name, lexicon)
    if diff.params:
        yield f"Params: {', '.join(diff.params)}."


def _experiments(diff: Diff) -> Iterator[str]:
    for name, each in diff.experiments.items():
        own = each.metrics[each.variant][each.metric].new
        if each.headline and each.p_holm is not None:
            figures = f"{titled(each.metric)} from {number(each.headline.old)} to {number(each.headline.new)}"
            yield f"{name}: {each.verdict}, {figures} on {each.grounds(diff.old, diff.new)}."
        elif own is not None and each.verdict != "unchanged":
            yield f"{name}: {each.verdict}, {titled(each.metric)} {number(own)} on its own test rows and answers."
        else:
            yield f"{name}: {each.verdict}."
