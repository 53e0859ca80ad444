"""All that a report's results rest on, with references that can be pasted: data, methods and pretrained models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from ruamel.yaml import YAML

from emolib.evaluation.details import Evaluation
from emolib.pretrained.usual import usual_encoder
from emolib.ready import catalog
from emolib.reporting.about import about
from emolib.sources.card import Source
from emolib.sources.reference import Reference
from emolib.stage_table import SECTIONS
from emolib.studies.entries import sources_of


@dataclass(frozen=True)
class Credit:
    name: str
    references: tuple[Reference, ...]
    detail: str = ""
    link: str = ""
    shareable: bool = True


def credits(evaluations: Sequence[Evaluation]) -> dict[str, list[Credit]]:
    """Return each credit once, under a heading. A heading that has none is left out."""
    groups = {"Data": _data, "Methods": _methods, "Pretrained models": _models}
    found = {title: [credit for each in evaluations for credit in find(each)] for title, find in groups.items()}
    return {title: list(dict.fromkeys(group)) for title, group in found.items() if group}


def bibtex(groups: dict[str, list[Credit]]) -> str:
    """Return every reference once, each under a key of its own."""
    references = dict.fromkeys(each for group in groups.values() for credit in group for each in credit.references)
    seen: Counter[str] = Counter()
    entries = []
    for reference in references:
        seen[reference.key] += 1
        entries.append(reference.bibtex(reference.key + (f"-{seen[reference.key]}" if seen[reference.key] > 1 else "")))
    return "\n\n".join(entries)


def data_version(evaluation: Evaluation) -> str:
    """Name a corpus's version, as in `reviews@3f2a9c1e`. An older evaluation has only the hash of its tokens."""
    record = evaluation.record
    digest = evaluation.data_hash or record.inputs.get(f"data/tokens/{record.corpus}")
    return f"{record.corpus}@{digest[:8]}" if digest else record.corpus


def _data(evaluation: Evaluation) -> Iterator[Credit]:
    record = evaluation.record
    for source in sources_of({section: {} for section in SECTIONS} | record.params, "experiments", record.experiment):
        link = source.homepage if source.homepage.startswith("http") else ""
        references = source.references or (_unpublished(source, link),)
        yield Credit(source.title, references, f"Terms: {source.terms}", link, source.shareable)


def _unpublished(source: Source, link: str) -> Reference:
    return Reference(author=source.citation.partition(",")[0], title=source.title, url=link)


def _methods(evaluation: Evaluation) -> Iterator[Credit]:
    method = evaluation.record.method
    described = about(method)
    if described.references:
        yield Credit(method, described.references)
    for variant in evaluation.metrics:
        if references := described.variant(variant).references:
            yield Credit(f"{method}: {variant}", references)


def _models(evaluation: Evaluation) -> Iterator[Credit]:
    for name, revision in [*_named_models(evaluation.record.params), *_preset_models(evaluation)]:
        if revision is None and name in catalog.models():
            version = evaluation.record.versions.get("emolib", "")
            cited = Reference(author="emolib", title=name, note=f"A ready model of emolib {version}".strip())
            yield Credit(name, (cited,), "The README.md in its folder credits its encoder and its training data.")
        elif revision is None:
            yield Credit(name, (), "A folder of your own.")
        else:
            owner, _, model = name.rpartition("/")
            link = f"https://huggingface.co/{name}"
            weights = Reference(author=owner or model, title=model, note=f"Revision {revision}", url=link)
            papers = next((papers for part, papers in _papers().items() if part in name), ())
            yield Credit(name, (*papers, weights), link=link)


def _named_models(values: Any) -> Iterator[tuple[str, str | None]]:
    """Yield the name and revision of each pretrained model that params name, at any depth."""
    match values:
        case {"name": str(name), "revision": revision}:
            yield name, revision
        case dict():
            for value in values.values():
                yield from _named_models(value)


def _preset_models(evaluation: Evaluation) -> Iterator[tuple[str, str | None]]:
    """Yield the encoder of an experiment that leaves it to a preset. Its inputs show whether that was a ready one."""
    record = evaluation.record
    entry = record.params.get("experiments", {}).get(record.experiment, {})
    if record.method != "encoder" or "preset" not in entry or entry.get("encoder"):
        return
    language = evaluation.meta.language
    ready = catalog.encoder_for(language)
    if ready and f"emolib/ready/{ready.name}" in record.inputs:
        yield ready.name, None
    else:
        usual = usual_encoder(entry["preset"], language)
        yield usual.name, usual.revision


@cache
def _papers() -> dict[str, tuple[Reference, ...]]:
    listed = YAML(typ="safe").load(Path(__file__).with_name("pretrained.yaml"))
    return TypeAdapter(dict[str, tuple[Reference, ...]]).validate_python(listed)
