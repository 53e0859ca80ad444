"""A publication, as a reader would cite it."""

import re
import unicodedata

from emolib.base.settings import Settings

_LATEX = {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}"} | {sign: f"\\{sign}" for sign in "&%$#_{}"}


class Reference(Settings):
    """The keys are BibTeX's."""

    author: str
    """`Family, G. and Family, G.`, perhaps with `and others`. An organisation's name has no comma."""
    year: int | None = None
    title: str
    journal: str = ""
    booktitle: str = ""
    note: str = ""
    url: str = ""

    def __str__(self) -> str:
        *first, last = self.author.split(" and ")
        if last == "others":
            authors = f"{', '.join(first)}, et al."
        else:
            authors = f"{', '.join(first)}, & {last}" if first else last
        venue = self.journal or (self.booktitle and f"In {self.booktitle}")
        sentences = [f"{authors} ({self.year})" if self.year else authors, self.title, venue, self.note]
        return " ".join([*(f"{part.rstrip('.')}." for part in sentences if part), self.url]).strip()

    @property
    def key(self) -> str:
        """The usual BibTeX key, such as `demszky2020goemotions`."""
        words = [word for word in self.title.split() if word.lower() not in ("a", "an", "the")]
        key = f"{self.author.partition(',')[0]}{self.year or ''}{''.join(words[:1])}"
        return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", key).lower())

    def bibtex(self, key: str) -> str:
        kind = "article" if self.journal else "inproceedings" if self.booktitle else "misc"
        lines = []
        for name, value in self.model_dump(exclude_defaults=True).items():
            text = value if name == "url" else str(value).translate(str.maketrans(_LATEX))
            if name == "title" or (name == "author" and "," not in text):
                text = f"{{{text}}}"  # BibTeX would change its case, or take it for a person
            lines.append(f"  {name} = {{{text}}},\n")
        return f"@{kind}{{{key},\n{''.join(lines)}}}"
