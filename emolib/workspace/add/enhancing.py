"""`emolib add FILE --enhance ENHANCER[:LEXICON]`: the entries for a corpus's label distributions."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from emolib.base.files import atomic, digest
from emolib.base.settings import NONE
from emolib.corpus import Corpus
from emolib.lexicons.params import WordlistParams
from emolib.studies import enhancing
from emolib.studies.entries import Document
from emolib.workspace import paths
from emolib.workspace.dvc import commands
from emolib.workspace.editing import put


@dataclass(frozen=True)
class Enhancement:
    enhancer: str
    lexicon: str | Path | None
    """This is a lexicon's name, or the user's own file."""

    @classmethod
    def parse(cls, option: str) -> "Enhancement":
        """Read the option while the current folder is still the user's."""
        enhancer, _, lexicon = option.partition(":")
        path = Path(lexicon).expanduser()
        return cls(enhancer.lower(), path.absolute() if path.is_file() else lexicon or None)

    def check(self, corpus: Corpus, document: Document) -> list[str]:
        """Refuse what would fail in the build, and return what the user should know."""
        notes = enhancing.check(corpus, self.enhancer, self.lexicon is not None)
        if isinstance(self.lexicon, Path):
            lexicon = WordlistParams(reader="table", path=str(self.lexicon)).read()
            enhancing.check_lexicon(lexicon, self.lexicon)
            notes.append(f"The lexicon has {lexicon.summary()}.")
        elif self.lexicon and self.lexicon not in (*enhancing.LEXICONS, *document["lexicons"]):
            raise enhancing.no_such_lexicon(self.lexicon)
        return notes

    def add(self, document: Document, corpus: str, experiments: list[str]) -> None:
        """List the enhancer under the corpus's name. Those of the experiments that learn from targets get it too."""
        lexicon = self._add_lexicon(document, corpus)
        if corpus not in document["targets"]:
            put(document, "targets", corpus, {"corpus": corpus, "lexicon": NONE, "enhancers": {}})
        document["targets"][corpus]["tables"] = True
        entries = [document["experiments"][name] for name in experiments]
        learners = [entry for entry in entries if entry.get("targets", NONE) != NONE]
        language = (document["corpora"][corpus].get("options") or {}).get("language", "en")
        for key in (corpus, *(entry["targets"] for entry in learners)):
            targets = document["targets"][key]
            targets.setdefault("enhancers", {}).setdefault(self.enhancer, enhancing.defaults(language, self.enhancer))
            targets["lexicon"] = lexicon or targets["lexicon"]
        for entry in learners:
            entry["headline"] = self.enhancer

    def _add_lexicon(self, document: Document, corpus: str) -> str | None:
        if self.enhancer not in enhancing.WITH_LEXICON:
            return None
        if isinstance(self.lexicon, Path):
            name = f"{corpus}_lexicon"
            put(document, "wordlists", name, {"reader": "table", "path": _take_in(self.lexicon).as_posix()})
            if name not in document["lexicons"]:
                put(document, "lexicons", name, {"wordlists": [name]})
            return name
        earlier = document["targets"].get(corpus, {}).get("lexicon", NONE)
        name = self.lexicon or (enhancing.LEXICONS[0] if earlier == NONE else earlier)
        if name not in document["lexicons"]:
            for section, entries in enhancing.lexicon_entries(name).items():
                for key, entry in entries.items():
                    if key not in document[section]:
                        put(document, section, key, entry)
        return name


def _take_in(file: Path) -> Path:
    """Put a lexicon under DVC. A copy is named for its content, so that it never replaces another file."""
    inputs = paths.INPUTS.resolve()
    if file.resolve().is_relative_to(inputs):
        copy = paths.INPUTS / file.resolve().relative_to(inputs)
    else:
        copy = paths.INPUTS / f"lexicon-{digest(file)[:8]}{file.suffix}"
        if not copy.exists():
            with atomic(copy) as partial:
                shutil.copyfile(file, partial)
    commands.run("add", str(copy))
    return copy
