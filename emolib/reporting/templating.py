"""The one Jinja environment. It escapes whatever it is given, so a corpus's text stays text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from emolib.reporting.formatting import counted, heading, number, p_clause, titled

_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters.update(counted=counted, heading=heading, number=number, p_clause=p_clause, titled=titled)


def fill(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(template).render(values)
