"""Several corpora as one. A row counts only for the labels that its own corpus has: the others are unknown, NaN."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field

from emolib.base.errors import EmolibError
from emolib.base.settings import Name, Settings
from emolib.corpora import splits
from emolib.corpora.ingest import about, read_usable
from emolib.corpora.params import CorpusReading, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import SEVERAL_LANGUAGES, Task
from emolib.text.clean import clean
from emolib.text.copies import copy_groups


class Part(CorpusReading):
    prefix: str = ""
    """It is put before each of the part's own labels, which keeps them apart from other parts' of the same name."""
    groups: dict[str, tuple[str, ...]] = {}
    """Further labels, each of which a row has if it has any of these own labels."""
    unsure: dict[str, tuple[str, ...]] = {}
    """A row that lacks the label but has one of these own labels does not count for or against it."""


class Options(Settings):
    parts: dict[Name, Part] = Field(min_length=1)
    exclude: tuple[CorpusReading, ...] = ()
    """No training row may be a near copy of a text in these, whatever its split or label."""
    training_only: bool = False
    """Read only the parts' own training rows, and split those anew."""


def read(path: Path, options: Options) -> Rows:
    for entry in (*options.parts.values(), *options.exclude):
        if not Path(entry.path).resolve().is_relative_to(path.resolve()):
            raise EmolibError(
                f"{entry.path} is not inside {path}, so a change to it would go unnoticed. "
                "Let the joined corpus's `path` name a folder that holds all its parts."
            )
    parts = {name: _read_part(name, part, options.training_only) for name, part in options.parts.items()}
    excluded = [text for entry in options.exclude for text in clean(entry.read().frame["text"])]
    rows = _without_leaks(_concatenated(parts), excluded)
    if not options.training_only:
        return rows
    rows = rows.drop(rows.frame["split"] != "train", "held out by its own corpus")
    return replace(rows, frame=rows.frame.drop(columns="split"))


def _read_part(name: str, part: Part, training_only: bool) -> Rows:
    rows = read_usable(part)
    with about(part.path):
        labels = _labels(rows, part)
    own = rows.frame
    frame = pd.DataFrame({"id": name + "/" + own["id"], "text": own["text"], "part": name})
    if "part" in own:
        frame["part"] = name + "/" + own["part"]
    if "document" in own:
        frame["document"] = (name + "/" + own["document"]).where(own["document"] != "", "")
        frame["position"] = own["position"]
    if training_only:
        frame["split"] = own.get("split", "train")
    else:
        frame["split"], _ = splits.assign(own, np.zeros(len(own), np.int64), SplitParams())
    task = Task(kind="multi", targets=tuple(labels))
    return replace(rows, frame=frame, targets=np.column_stack(list(labels.values())), tasks=(task,))


def _labels(rows: Rows, part: Part) -> dict[str, np.ndarray]:
    """Return the part's column for each label of the joined corpus that it has."""
    task = rows.tasks[0]
    if task.kind not in ("single", "multi"):
        raise EmolibError(f"only corpora with labels can be joined, and this one is {task.kind}.")
    own = dict(zip(task.targets, np.sign(rows.targets.T), strict=False))

    def any_of(members: tuple[str, ...]) -> np.ndarray:
        if unknown := [member for member in members if member not in own]:
            raise EmolibError(f"no label is named {unknown[0]!r}. The labels are {', '.join(own)}.")
        return np.fmax.reduce([own[member] for member in members])

    labels = {part.prefix + label: column for label, column in own.items()}
    labels |= {label: any_of(members) for label, members in part.groups.items()}
    for label, members in part.unsure.items():
        if label not in labels:
            raise EmolibError(f"`unsure` names {label!r}, which is not among {', '.join(labels)}.")
        labels[label] = np.where((labels[label] == 0) & (any_of(members) > 0), np.nan, labels[label])
    return labels


def _concatenated(parts: dict[str, Rows]) -> Rows:
    each = list(parts.values())
    labels = pd.concat([pd.DataFrame(rows.targets, columns=rows.tasks[0].targets) for rows in each])
    frame = pd.concat([rows.frame for rows in each], ignore_index=True)
    if "document" in frame:
        frame = frame.fillna({"document": "", "position": 0}).astype({"position": np.int64})
    languages = {rows.language for rows in each}
    return Rows(
        frame,
        labels.to_numpy(float),
        (Task(kind="multi", targets=tuple(labels.columns)),),
        dropped=Counter({f"{name}: {why}": count for name in parts for why, count in parts[name].dropped.items()}),
        language=languages.pop() if len(languages) == 1 else SEVERAL_LANGUAGES,
        notice=" ".join(dict.fromkeys(rows.notice for rows in each if rows.notice)),
        label_hashtags=tuple(sorted({tag for rows in each for tag in rows.label_hashtags})),
        notes=tuple(f"{name}: {note}" for name in parts for note in parts[name].notes),
    )


def _without_leaks(rows: Rows, excluded: list[str]) -> Rows:
    """Drop the training rows that are near copies of a held-out row of any part, or of an excluded text."""
    groups, _ = pd.factorize(np.array(copy_groups([*rows.frame["text"], *excluded]), object))
    training = (rows.frame["split"] == "train").to_numpy()
    held_out = np.concatenate([~training, np.ones(len(excluded), bool)])
    return rows.drop(training & np.isin(groups[: len(training)], groups[held_out]), "copy of a held-out text")
