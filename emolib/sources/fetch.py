"""Laying out a source's files, from a mirror or from the network, whole or not at all."""

import shutil
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

import pooch
import requests

from emolib.base.errors import EmolibError, TransientError
from emolib.base.files import atomic_folder, digest
from emolib.base.progress import say
from emolib.sources.card import File, Source

TIMEOUT = (4, 10)
"""Seconds to connect, and of silence once connected."""


def fetch(source: Source, folder: Path) -> None:
    if source.access == "by_hand":
        raise EmolibError(source.how_to_get())
    say(f"{source.title}. Terms: {source.terms}. Cite: {source.citation}")
    with atomic_folder(folder) as partial, tempfile.TemporaryDirectory() as downloads:
        for file in source.files:
            target = partial / file.name
            target.parent.mkdir(parents=True, exist_ok=True)
            copies = (mirror / name for mirror in source.mirrors() for name in (file.name, *file.aliases))
            if copy := next(filter(Path.is_file, copies), None):
                shutil.copyfile(copy, target)
            else:
                _unpack(source, file, _download(source, file, Path(downloads)), target)
            _check(source, file, target, origin=str(copy or file.url))


def _remedy(source: Source, file: File) -> str:
    page = f" from {source.homepage}" if source.homepage else ""
    return f"Get the file{page}, save it as DIR/{source.name}/{file.name}, and set EMOLIB_DATA=DIR."


def _download(source: Source, file: File, downloads: Path) -> Path:
    if not file.url:
        raise EmolibError(f"{source.name}: {file.name} has no address. {_remedy(source, file)}")
    pooch.get_logger().setLevel("ERROR")
    say(f"Downloading {file.url}")
    headers = {"User-Agent": f"emolib/{version('emolib')}"}  # some hosts refuse the one that requests sends
    downloader = pooch.HTTPDownloader(
        progressbar=sys.stderr.isatty(), chunk_size=2**16, timeout=TIMEOUT, headers=headers
    )
    try:
        return Path(pooch.retrieve(file.url, known_hash=None, path=downloads, downloader=downloader))
    except requests.HTTPError as error:
        status = getattr(error.response, "status_code", 0)
        kind = TransientError if status >= 500 or status == 429 else EmolibError
        raise kind(f"{source.name}: {file.url} answered HTTP {status}. {_remedy(source, file)}") from None
    except requests.RequestException as error:
        raise TransientError(
            f"{source.name}: {file.url} could not be reached ({type(error).__name__}). "
            f"Check the network and run again. Or: {_remedy(source, file)}"
        ) from None


def _unpack(source: Source, file: File, download: Path, target: Path) -> None:
    if not file.member:
        shutil.copyfile(download, target)
        return
    try:
        with zipfile.ZipFile(download) as archive:
            member = next(n for n in archive.namelist() if n.endswith(file.member) and "__MACOSX" not in n)
            with archive.open(member) as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, StopIteration):
        problem = f"{file.url} is not a zip that holds {file.member}"
        raise EmolibError(f"{source.name}: {problem}. {_remedy(source, file)}") from None


def _check(source: Source, file: File, path: Path, origin: str) -> None:
    if file.sha256 and (found := digest(path)) != file.sha256:
        problem = f"has SHA-256 {found}, not {file.sha256}"
    elif (size := path.stat().st_size) < file.min_bytes:
        problem = f"has {size:,} bytes, where at least {file.min_bytes:,} are expected"
    elif file.min_lines and (lines := path.read_bytes().rstrip().count(b"\n") + 1) < file.min_lines:
        problem = f"has {lines:,} lines, where at least {file.min_lines:,} are expected"
    else:
        return
    raise EmolibError(f"{source.name}: {origin} {problem}, so it is damaged or another file. {_remedy(source, file)}")
