"""Which of a model's labels a file's labels are. A match needs strong evidence, and is always reported."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.labels import canonical
from emolib.corpus import Kind, is_neutral
from emolib.tables.table import listing

_FORMS = {
    "anger": ("angry",),
    "anticipation": ("expect", "expectation"),
    "anxiety": ("anxious",),
    "disgust": ("disgusted",),
    "fear": ("afraid", "fearful", "scared"),
    "guilt": ("guilty",),
    "joy": ("joyful", "happy", "happiness"),
    "sadness": ("sad",),
    "shame": ("ashamed",),
    "surprise": ("surprised",),
    "valence": ("v",),
    "arousal": ("a",),
    "dominance": ("d",),
}
_EMOTIONS = {form: emotion for emotion, forms in _FORMS.items() for form in forms}


def emotion_of(label: str) -> str:
    """Return the plain name of a label: `Happy` is joy, and `no_emotion` is neutral. `annoyed` is not anger."""
    name = canonical(label)
    return "neutral" if is_neutral(name) else _EMOTIONS.get(name, name)


@dataclass(frozen=True)
class Columns:
    """Labels or scores side by side."""

    names: tuple[str, ...]
    values: np.ndarray  # (rows, names)

    def renamed(self, mapping: Mapping[str, str], kind: Kind) -> "Columns":
        """Give labels the user's new names. Labels that then share a name merge, and the name "" leaves one out."""
        wanted = {canonical(old): canonical(new) for old, new in mapping.items()}
        new_names = np.array([wanted.get(canonical(name), canonical(name)) for name in self.names], object)
        names = tuple(name for name in dict.fromkeys(new_names) if name)
        merges: dict[str, Callable[..., np.ndarray]] = {"multi": np.max, "regression": np.mean}
        merge = merges.get(kind, np.sum)
        values = np.zeros((len(self.values), len(names)), self.values.dtype)
        for i, name in enumerate(names):
            values[:, i] = merge(self.values[:, new_names == name], axis=1)
        return Columns(names, values)

    def take(self, names: Sequence[str | None]) -> np.ndarray:
        """Return those columns, with zeros for None and for a name that is not here."""
        padded = np.pad(self.values, ((0, 0), (0, 1)))
        return padded[:, [self.names.index(name) if name in self.names else -1 for name in names]]


def match(ours: Sequence[str], theirs: Sequence[str]) -> dict[str, str]:
    """Pair a file's labels with a model's, one to one: by name, and else as the only two words for one emotion."""
    found = {name: name for name in ours if name in theirs}
    our_rest = {name: emotion_of(name) for name in ours if name not in found}
    their_rest = {name: emotion_of(name) for name in theirs if name not in found}
    our_uses = Counter(our_rest.values())
    their_uses = Counter(their_rest.values())
    sole = {emotion: name for name, emotion in their_rest.items() if our_uses[emotion] == their_uses[emotion] == 1}
    return found | {name: sole[emotion] for name, emotion in our_rest.items() if emotion in sole}


def check_mapping(mapping: Mapping[str, str], labels: Iterable[str]) -> None:
    """Refuse a new name for a label that nobody has, which is most likely a slip."""
    known = list(dict.fromkeys(map(canonical, labels)))
    for old in mapping:
        if canonical(old) not in known:
            raise EmolibError(f"--map: no label is named {old!r}. The labels are {listing(known, 60)}.")


def check_enough(matched: Mapping[str, str], ours: Sequence[str], theirs: Sequence[str], model: str) -> None:
    """Refuse two schemes that share nothing, or only a neutral label."""
    if any(not is_neutral(name) for name in matched) or (ours and len(matched) == len(ours)):
        return
    ours_left = [name for name in ours if name not in matched]
    theirs_left = [name for name in theirs if name not in matched.values()]
    example = f", as in --map '{ours_left[0]}={theirs_left[0]}'" if ours_left and theirs_left else ""
    raise EmolibError(
        f"the labels could not be matched. The file has {listing(ours) or 'none left'}; {model} has "
        f"{listing(theirs) or 'none of that kind'}. Check --label and --kind, or say which is which{example}."
    )


def match_notes(matched: Mapping[str, str], model: str) -> list[str]:
    """Say which labels were matched although their names differ."""
    pairs = [f"{ours} = {theirs}" for ours, theirs in matched.items() if ours != theirs]
    return [f"Matched as the same emotion (the file's = that of {model}): {listing(pairs)}."] if pairs else []


def mapping_notes(mapping: Mapping[str, str]) -> list[str]:
    """Repeat what the user asked for, so that a table says how it came about."""
    changes = [f"{old} is read as {new}" if new else f"{old} is left out" for old, new in mapping.items()]
    return [f"As asked, {listing(changes, 60)}."] if changes else []
