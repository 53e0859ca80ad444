"""A package's card, made from its record in results/packages/ and the sources' own cards."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from emolib.evaluation.transfer import MEAN, Figure
from emolib.packages.measuring import PackageRecord
from emolib.reporting.formatting import number
from emolib.reporting.markdown import blocks, escape, grid
from emolib.sources.card import source_at

WEAK = 0.5
"""A part whose macro F1 is below this is named as weak."""
GOALS = {"transfer": 0.56, "brighter": 0.68}
"""The project set out to reach these means. A card says so where it falls short."""

LANGUAGES = {
    "afr": "Afrikaans", "amh": "Amharic", "arq": "Algerian Arabic", "ary": "Moroccan Arabic", "chn": "Chinese",
    "deu": "German", "eng": "English", "esp": "Spanish", "hau": "Hausa", "hin": "Hindi", "ibo": "Igbo",
    "kin": "Kinyarwanda", "mar": "Marathi", "orm": "Oromo", "pcm": "Nigerian Pidgin", "ptbr": "Brazilian Portuguese",
    "ptmz": "Mozambican Portuguese", "ron": "Romanian", "rus": "Russian", "som": "Somali", "sun": "Sundanese",
    "swa": "Swahili", "swe": "Swedish", "tat": "Tatar", "tir": "Tigrinya", "ukr": "Ukrainian", "vmw": "Emakhuwa",
    "yor": "Yoruba",
}  # fmt: skip
"""These are BRIGHTER's names for its parts."""

_TRANSFER = """\
It was never trained on these corpora. Each is halved by a hash of its texts: one half guided choices, and this is
the other. The rows are those with one of Ekman's six emotions, and the answer is the top score among the emotions
that the corpus has. The author of the model-written training rows knew these corpora's genres, so this is transfer
to unseen corpora, not to unseen genres."""

_BEHAVIOUR = """\
The suite is model-written and model-labelled, by another author than the training rows, and nothing was tuned on
it. A row is right if its top label is among those accepted. Training rows that copy one of its rows were dropped,
except for emoji alone: there are only so many, so such rows test memory."""

_LIMITS = """\
- It reads what a text expresses to an annotator, not what its writer feels. Do not use it to judge or decide about
  a person.
- It reads one text at a time and at most {tokens} tokens of it, and was trained on the first {trained}. It sees no
  context.
- The training texts are social media, subtitles and other short texts. They carry their sources' biases, which were
  not measured.
- Probabilities were calibrated on texts like those. Where emotions are much rarer or commoner, they are off: check
  on a labelled sample with `emolib evaluate`.
- It is one seed of a short training. Intervals are 95% bootstrap intervals over the test rows alone."""


def card(record: PackageRecord) -> str:
    entry = record.params["packages"][record.name]
    experiment = record.params["experiments"][entry["trained_by"]]
    encoder = experiment["encoder"]
    made = (
        f"It is `{encoder['name']}` at revision `{(encoder['revision'] or '')[:7]}`, "
        f"with its top {experiment['layers']} layers "
        f"fine-tuned and a bag-of-tokens model added, in 8-bit integers: {record.bytes / 1e6:.1f} MB. "
        f"{_teacher(record, experiment)}"
        f"The study `ready` builds it. These figures are for the weights with SHA-256 `{record.weights[:12]}`, "
        f"measured at commit `{(record.commit or '')[:7]}`."
    )
    limits = _LIMITS.format(tokens=entry["max_tokens"], trained=experiment["max_tokens"])
    return blocks(
        f"# {record.name}",
        f"{escape(entry['description'])}.",
        made,
        "## Sources",
        _sources(record, entry["corpus"]),
        "## Scores",
        scores(record),
        "## Limits",
        limits,
    )


def _teacher(record: PackageRecord, experiment: dict[str, Any]) -> str:
    features = record.params.get("features", {}).get(experiment["features"])
    if not features or "teacher" not in features["build"]:
        return ""
    teacher = record.params["experiments"][PurePosixPath(features["knowledge"]).name]
    return f"It also learnt from the scores of `{teacher['encoder']['name']}`, fine-tuned on the same corpora. "


def scores(record: PackageRecord) -> str:
    measures = record.measures
    parts = []
    if measures.transfer:
        parts += ["### Transfer", _TRANSFER, _table("corpus", "macro F1", measures.transfer)]
        parts.append(_shortfall("transfer", measures.transfer))
    for name, figures in measures.variants.items():
        variant = record.params["packages"][record.name]["variants"][name]
        about = f"These are the test rows of `{variant['like']['reader']}`, with the labels that the model chooses."
        if variant["parts"]:
            about += f" The mean is over {', '.join(variant['parts'])}, whose dev rows set the thresholds for all."
        parts += [f"### The variant `{name}`", about, _table("part", "macro F1", figures), _weak(figures)]
        parts.append(_shortfall(variant["like"]["reader"], figures))
    if measures.behaviour:
        parts += ["### Behaviour", _BEHAVIOUR, _table("kind", "share right", measures.behaviour)]
    return blocks(*parts)


def headlines(records: list[PackageRecord]) -> str:
    """Return one table of all packages' summary figures."""
    rows = []
    for record in records:
        measures = record.measures
        found = {"no labels: mean macro F1 of the transfer corpora": measures.transfer.get(MEAN)}
        for name, figures in measures.variants.items():
            variant = record.params["packages"][record.name]["variants"][name]
            title = f"{variant['like']['reader']} test: macro F1"
            if variant["parts"]:
                found[f"{title}, mean of {', '.join(variant['parts'])}"] = figures[MEAN]
            else:
                found[title] = figures.get("all")
        found["behavioural suite: share right"] = measures.behaviour.get("all")
        rows += [
            [f"`{record.name}`", title, number(each.value), _interval(each)] for title, each in found.items() if each
        ]
    return grid(["model", "measure", "value", "95% interval"], rows, text_columns=2)


def _sources(record: PackageRecord, corpus: str) -> str:
    rows = []
    for name, part in record.params["corpora"][corpus]["options"]["parts"].items():
        if source := source_at(part["path"]):
            rows.append(
                [*map(escape, (source.title, source.terms, source.citation)), number(record.training_rows[name])]
            )
    copies = record.dropped.get("copy of a held-out text", 0)
    note = (
        "The rows are those that training could draw on. Before that, the audit dropped "
        f"{copies:,} rows that are near copies of a dev or test text of these corpora, of any text of the transfer "
        "corpora, or of the behavioural suite. Each pretrained encoder's terms are Apache-2.0; "
        "what it was pretrained on was not audited."
    )
    return blocks(grid(["source", "terms", "credit", "rows"], rows, text_columns=3), note)


def _table(first: str, metric: str, figures: Mapping[str, Figure]) -> str:
    columns = [first, "rows", metric, "95% interval"]
    rows = [
        [escape(_named(name)), number(each.rows), number(each.value), _interval(each)] for name, each in figures.items()
    ]
    if any(each.calibration_error is not None for each in figures.values()):
        columns.append("calibration error")
        for row, each in zip(rows, figures.values(), strict=True):
            row.append(number(each.calibration_error))
    return grid(columns, rows)


def _shortfall(name: str, figures: Mapping[str, Figure]) -> str:
    if name in GOALS and MEAN in figures and (figures[MEAN].value or 0) < GOALS[name]:
        return f"**The mean misses the project's goal of {GOALS[name]}.**"
    return ""


def _weak(figures: Mapping[str, Figure]) -> str:
    weak = [LANGUAGES[name] for name, each in figures.items() if name in LANGUAGES and (each.value or 0) < WEAK]
    return f"**Weak languages**, below {WEAK}: {', '.join(weak)}. Do not rely on it for these." if weak else ""


def _named(part: str) -> str:
    return f"{LANGUAGES[part]} ({part})" if part in LANGUAGES else part


def _interval(figure: Figure) -> str:
    return f"{number(figure.low)} to {number(figure.high)}"
