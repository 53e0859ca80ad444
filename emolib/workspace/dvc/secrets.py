"""Keeping secrets out of .dvc/config, which is committed. DVC reads them just as well from .dvc/config.local."""

import re
from pathlib import Path

from configobj import ConfigObj, ConfigObjError

from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.base.progress import say
from emolib.workspace.dvc.artifacts import CONFIG

LOCAL_CONFIG = Path(".dvc/config.local")

_SECRET_NAME = re.compile(r"pass(word|wd|phrase)|pwd|secret|token|signature|connection_string|key(_id)?$", re.I)
_HARMLESS_NAME = re.compile(r"ask_|exclude_|sse_kms_", re.I)
_SECRET_PART = re.compile(
    r"""
    (?<=://) [^/:@]* : (?!\d*/) .* @                                         # a user and a password
    | (?<=://) [^/:@]* @ [^/:@]* : (?!\d*/) .* @                             # the same, if the user is an address
    | (?: (?<=http://) | (?<=https://) | (?<=webdav://) | (?<=webdavs://) ) [^/]* @  # a token in the user's place
    | \? [^?]* = .*                                                          # a query, as in a signed address
    | ;? \w* (?: key | signature | password | pwd | token | secret ) = .*    # a connection string
    """,
    re.I | re.X,
)


def move_to_local_config() -> None:
    """Move each password, key, token and connection string. An address stays, less the credentials within it."""
    shared = _read(CONFIG)
    found = [
        (section, name, value)
        for section in shared.sections
        for name, value in shared[section].items()
        if _is_secret_name(name) or _SECRET_PART.search(str(value))
    ]
    for section, name, value in found:
        if _is_secret_name(name):
            del shared[section][name]
        else:
            shared[section][name] = _SECRET_PART.sub("", str(value))
    lines, comments = _without_secret_comments(shared.write())
    if not (found or comments):
        return

    local = _read(LOCAL_CONFIG)
    for section, name, value in found:
        if local.setdefault(section, {}).setdefault(name, value) != value:
            comments.append(f"# {section}, overridden above: {name} = {value!r}")
    LOCAL_CONFIG.touch(0o600)  # a new file is its owner's alone, and writing keeps a file's mode
    write_text(LOCAL_CONFIG, "\n".join([*local.write(), *comments, ""]))
    write_text(CONFIG, "\n".join([*lines, ""]))
    what = ", ".join(f"{name} of {section}" for section, name, _ in found) or "a comment that may hold a secret"
    say(f"Moved from {CONFIG.as_posix()} to {LOCAL_CONFIG.as_posix()}, which git ignores: {what}.")


def _is_secret_name(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _HARMLESS_NAME.match(name)


def _without_secret_comments(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines, and the comments that were cut from them. A password that is commented out is still a password."""
    kept = []
    cut = []
    for line in lines:
        setting, mark, comment = line.partition("#")
        if any(map(_is_secret_name, re.findall(r"(\w+)\s*[=:]", comment))) or _SECRET_PART.search(comment):
            cut.append(mark + comment)
            line = setting.rstrip()
        kept.append(line)
    return kept, cut


def _read(file: Path) -> ConfigObj:
    try:
        return ConfigObj(file.read_text("utf-8-sig").splitlines() if file.is_file() else [], interpolation=False)
    except ConfigObjError:  # its message quotes the line
        raise EmolibError(f"{file.as_posix()} cannot be read, so nothing was recorded. Mend it.") from None
