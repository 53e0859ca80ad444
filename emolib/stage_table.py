"""The kinds of stage. Paths, params.yaml's sections, the named flows, resources and stamps all follow this table.

dvc.yaml wires the same stages together, and a test holds the two against each other.
"""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class StageSpec:
    verb: str
    """This is the stage's name in dvc.yaml, and that of its module in tasks/ and in emolib.stages."""
    group: str
    """The named flow that runs it."""
    section: str | None = None
    """There is one stage for each entry in this section of params.yaml."""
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
    StageSpec("stamp", "ingestion"),
    StageSpec("take_in", "ingestion"),
    StageSpec("fetch", "ingestion", "sources", "raw", placeholder=True),
    StageSpec("ingest", "ingestion", "corpora", "corpora", slot="corpus", loads="corpora.readers"),
    StageSpec("preprocess", "preprocessing", "corpora", "tokens", loads="text"),
    StageSpec("suspect", "preprocessing", "suspects", "suspects"),
    StageSpec("parse", "lexicons", "wordlists", "wordlists", slot="wordlists", loads="lexicons.readers"),
    StageSpec("merge", "lexicons", "lexicons", "lexicons", slot="lexicon", reader="lexicons.by_fold", placeholder=True),
    StageSpec("mine", "lexicons", "mined_lexicons", "lexicons"),
    StageSpec(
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
    StageSpec(
        "enhance",
        "enhancement",
        "targets",
        "targets",
        slot="targets",
        reader="enhancement.targets",
        long=True,
        placeholder=True,
    ),
    StageSpec("train", "training", "experiments", "models", slot="trained_by", long=True),
    StageSpec("evaluate", "training", "experiments", "evaluations", placeholder=True),
    StageSpec("package", "training", "packages", "packages", long=True, loads="corpora.readers"),
    StageSpec("measure", "training", "packages", "measures", long=True, loads="corpora.readers"),
    StageSpec("report", "reporting", folder="report"),
)

STAGES = {spec.verb: spec for spec in _TABLE}
BUILDING = {spec.verb: spec for spec in _TABLE if spec.folder}
"""These stages build something. The others only bring the pipeline's own inputs up to date."""
SECTIONS = tuple(dict.fromkeys(spec.section for spec in _TABLE if spec.section))
SLOTS = {spec.slot: spec.section for spec in _TABLE if spec.slot and spec.section}
GROUPS = {spec.group: tuple(other.verb for other in _TABLE if other.group == spec.group) for spec in _TABLE}
