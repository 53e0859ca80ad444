"""The pipeline's steps. Paths, params.yaml's sections, the named flows, resources and stamps all follow this table.

dvc.yaml wires the same steps together, and a test holds the two against each other.
"""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Step:
    verb: str
    """This is the stage's name in dvc.yaml, and that of its module in tasks/ and in emolib.stages."""
    group: str
    """The named flow that runs it."""
    section: str | None = None
    """The step gives one stage for each entry in this section of params.yaml."""
    folder: str | None = None
    """Its outputs go into this folder of data/."""
    slot: str | None = None
    """Other entries name its output under this key."""
    reader: str | None = None
    """This module reads its output for a method that asks for that slot."""
    placeholder: bool = False
    """Its folder holds a file `none`, since DVC needs a dependency to exist even where nothing is built."""
    long: bool = False
    """It runs for long enough to be given several cores."""
    loads: str | None = None
    """It reaches this package through its params, without importing it."""

    @property
    def output(self) -> Path:
        assert self.folder, f"{self.verb} writes nothing into data/"
        return Path("data", self.folder)


_TABLE = (
    Step("stamp", "ingestion"),
    Step("take_in", "ingestion"),
    Step("fetch", "ingestion", "sources", "raw", placeholder=True),
    Step("ingest", "ingestion", "corpora", "corpora", slot="corpus", loads="corpora.readers"),
    Step("preprocess", "preprocessing", "corpora", "tokens", loads="text"),
    Step("suspect", "preprocessing", "corpora", "suspects"),
    Step("parse", "lexicons", "wordlists", "wordlists", slot="wordlists", loads="lexicons.readers"),
    Step("merge", "lexicons", "lexicons", "lexicons", slot="lexicon", reader="lexicons.by_fold", placeholder=True),
    Step("mine", "lexicons", "mined_lexicons", "lexicons"),
    Step(
        "featurize",
        "preprocessing",
        "features",
        "features",
        slot="features",
        reader="features.bundle",
        loads="featurize.builders",
        long=True,
        placeholder=True,
    ),
    Step(
        "enhance",
        "enhancement",
        "targets",
        "targets",
        slot="targets",
        reader="enhancement.targets",
        long=True,
        placeholder=True,
    ),
    Step("train", "training", "experiments", "models", long=True),
    Step("evaluate", "training", "experiments", "evaluations", placeholder=True),
    Step("report", "reporting", folder="report"),
)

STEPS = {step.verb: step for step in _TABLE}
BUILDING = {step.verb: step for step in _TABLE if step.folder}
"""These steps build something. The others only bring the pipeline's own inputs up to date."""
SECTIONS = tuple(dict.fromkeys(step.section for step in _TABLE if step.section))
SLOTS = {step.slot: step.section for step in _TABLE if step.slot and step.section}
GROUPS = {step.group: tuple(other.verb for other in _TABLE if other.group == step.group) for step in _TABLE}
