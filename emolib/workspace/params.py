"""params.yaml, typed. An unknown key, a bad value or a name that leads nowhere is refused before any work."""

from collections import defaultdict
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, SerializeAsAny, model_validator
from ruamel.yaml import YAML, YAMLError

from emolib.base.errors import EmolibError
from emolib.base.settings import NONE, Name, Settings, parse
from emolib.corpora.params import CorpusParams, SuspectParams
from emolib.enhancement.params import TargetParams
from emolib.featurize.params import FeatureParams
from emolib.lexicons.params import LexiconParams, MinedParams, WordlistParams
from emolib.methods import METHODS
from emolib.packages.params import PackageParams
from emolib.sources import card
from emolib.stage_table import SECTIONS
from emolib.studies import catalog
from emolib.studies.entries import Document, closure, references
from emolib.training.params import Experiment
from emolib.workspace import paths


def _by_method(values: Any) -> Any:
    if not isinstance(values, dict) or "method" not in values:
        raise ValueError(f"an experiment needs a `method`: one of {', '.join(METHODS.names())}.")
    return METHODS.load(values["method"], "params").Params.model_validate(values)


class Params(Settings):
    code: str
    """This folder is the library in its checkout, and holds the installed library's hashes elsewhere."""
    sources: tuple[Name, ...]
    corpora: dict[Name, CorpusParams]
    suspects: dict[Name, SuspectParams] = {}
    wordlists: dict[Name, WordlistParams]
    lexicons: dict[Name, LexiconParams]
    mined_lexicons: dict[Name, MinedParams]
    features: dict[Name, FeatureParams]
    targets: dict[Name, TargetParams]
    experiments: dict[Name, Annotated[SerializeAsAny[Experiment], BeforeValidator(_by_method)]]
    packages: dict[Name, PackageParams] = {}
    custom: dict[Any, Any] | None = None
    """The user's own stages keep their params here. None of ours reads them."""

    @model_validator(mode="after")
    def _names_lead_somewhere(self) -> Self:
        if unknown := [name for name in self.sources if name not in card.names()]:
            raise ValueError(f"sources lists {unknown[0]!r}. The sources are {', '.join(card.names())}.")
        for name, entry in self.suspects.items():
            if name not in self.corpora:
                raise ValueError(f"suspects.{name}: no such corpus is listed under corpora. Delete this entry too.")
            if entry.path != self.corpora[name].path:
                raise ValueError(f"suspects.{name}.path must be the corpus's own, {self.corpora[name].path}.")
        document = self.model_dump(mode="json")
        for section in SECTIONS[1:]:
            for name, entry in document[section].items():
                if name == NONE:
                    raise ValueError(f"{section}.{name}: that name stands for an unused slot. Choose another.")
                for key, other, wanted in references(document, entry):
                    if wanted not in document[other]:
                        raise ValueError(f"{section}.{name}.{key} needs {wanted!r}, which is not listed under {other}.")
                    made_for = document[other][wanted].get("corpus") if other != "sources" else None
                    if other in ("features", "targets") and made_for != entry["corpus"]:
                        raise ValueError(f"{section}.{name}.{key}: {wanted} is for {made_for}, not {entry['corpus']}.")
        return self

    @model_validator(mode="after")
    def _teachers_never_saw_their_corpora(self) -> Self:
        for name, spec in self.targets.items():
            for model in spec.ready_models:
                if self.corpora[spec.corpus].reader in catalog.trained_on(model):
                    raise ValueError(
                        f"targets.{name}: {model} was trained on {spec.corpus}, so its scores would give the test "
                        "rows' labels away. Remove the enhancer ready, or use distilled."
                    )
        return self

    def features_device(self, name: str) -> str:
        """Return the device of a `features` entry. With `auto`, it is the one that the entry's readers agree on."""
        readers = {spec.device for spec in self.experiments.values() if spec.features == name}
        own = self.features[name].device
        return readers.pop() if own == "auto" and len(readers) == 1 else own

    def behind(self, key: str, under: str = "experiments") -> Document:
        """Return an entry and those that it rests on, by section, with the defaults filled in."""
        document = self.model_dump(mode="json")
        found = defaultdict[str, Any](dict)
        for section, name in closure(document, under, key):
            if section != "sources":
                found[section][name] = document[section][name]
        return dict(found)


def load(text: str, yaml: YAML | None = None) -> Document:
    """The file's plain values, unchecked."""
    try:
        document = (yaml or YAML(typ="safe")).load(text)
    except YAMLError as error:
        raise EmolibError(f"{paths.PARAMS} is not valid YAML: {error}") from None
    if not isinstance(document, dict):
        raise EmolibError(f"{paths.PARAMS} should hold the sections {', '.join(SECTIONS)}.")
    return document


def document() -> Document:
    return load((paths.root() / paths.PARAMS).read_text("utf-8-sig"))


def check(values: Document) -> Params:
    for key in values:
        if key not in Params.model_fields:
            raise EmolibError(
                f"{paths.PARAMS}: {key} is not a known key. The sections are {', '.join(SECTIONS)}. "
                "Params for stages of your own go under `custom`."
            )
    return parse(Params, values, str(paths.PARAMS))


def params() -> Params:
    return check(document())
