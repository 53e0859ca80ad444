"""What `inspect` and `add` say about a user's file."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Inspection
from emolib.corpora.user_table.guess import NoLabelsError
from emolib.tables.table import listing

_ROLES = ("id", "split", "document", "image", "rater")
_CROSS_VALIDATED = "cross-validated for the score, then all trained on"
_KINDS = {
    "single": "one label a row",
    "multi": "any number of labels a row",
    "distribution": "shares that add up to 1",
    "regression": "scores",
    "mixed": "a label and scores",
}


@contextmanager
def help_without_labels(path: Path) -> Iterator[None]:
    try:
        yield
    except NoLabelsError as error:
        raise EmolibError(
            f"{error}\nIf the file has no labels, train on GoEmotions (English) and score it. In a workspace:\n"
            "  emolib add linear-goemotions && dvc repro\n"
            f"  emolib predict linear-goemotions {shlex.quote(path.as_posix())} -o scored.csv\n"
            "That gives 28 labels; linear-goemotions_ekman gives Ekman's six and neutral."
        ) from None


def as_json(found: Inspection) -> dict[str, Any]:
    audit, options = found.audit.model_dump(mode="json", exclude={"exhibits"}), found.options
    return {
        "rows": audit.pop("rows"),
        "kind": found.kind,
        "export": options.get("export"),
        "text_column": options.get("text"),
        "label_columns": options.get("labels", []),
        "labels": audit.pop("labels"),
        "skipped": audit.pop("dropped"),
        "columns": found.file.columns if found.file else [],
        **(found.file.layout.model_dump() if found.file else {}),
        **{f"{role}_column": options.get(role) for role in _ROLES},
        "language": found.corpus.meta.language,
        **audit,
        "problem": found.problem,
    }


def as_lines(found: Inspection) -> Iterator[str]:
    audit, options = found.audit, found.options
    layout = found.file.layout.model_dump(exclude_none=True) if found.file else {}
    read_as = ", ".join(f"{key} {value!r}" for key, value in layout.items() if key != "header")
    if layout.get("header") is False:
        read_as += ", no header"
    example = f", such as {found.corpus.rows['text'].iloc[0][:70]!r}"
    refit = found.corpus.meta.refit
    facts = {
        "Export": options.get("export"),
        "Read as": read_as,
        "Text": _column(options["text"]) + example if "text" in options else "the captions",
        "Labels from": "the hashtags" if found.reader == "posts" else ", ".join(map(_column, options["labels"])),
        "Kind": f"{found.kind} ({_KINDS[found.kind]})",
        **{role.title(): _column(options[role]) for role in _ROLES if role in options},
        "Language": found.corpus.meta.language,
        "Rows": f"{audit.rows:,} ({_CROSS_VALIDATED if refit else _counts(audit.splits)})",
        "Skipped": _counts(audit.dropped),
        "Labels": _counts(audit.labels),
        "Characters": _counts(audit.lengths),
    }
    if agreement := audit.agreement:
        alpha = "" if agreement.alpha is None else f"Krippendorff's alpha {agreement.alpha:.2f}; "
        facts["Agreement"] = (
            f"{alpha}all agree on {agreement.unanimous:,} of {agreement.texts:,} texts with several raters"
        )
    if audit.duplicates:
        facts["Duplicates"] = f"{audit.duplicates:,}, and {audit.conflicts:,} texts with conflicting labels"
    if audit.near_copies:
        facts["Near copies"] = f"{audit.near_copies:,}"
    facts["Overlap"] = _counts({parts: rows for parts, rows in audit.overlap.items() if rows})
    if audit.similar:
        facts["Similar"] = f"{audit.similar:,} test rows share most of their words with a training row"
    yield from (f"{name:12}{fact}" for name, fact in facts.items() if fact)
    yield from audit.notes


def _column(name: str | int) -> str:
    return f"column {name}" if isinstance(name, int) else f'"{name}"'


def _counts(counts: dict[str, int]) -> str:
    return listing([f"{name} {count:,}" for name, count in counts.items()], 60)
