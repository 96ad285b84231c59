"""The JSON files of a chat log or export, wherever they lie: alone, in a folder or in a zip."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from ctxkit.load.files import LARGEST, require_size

SUFFIXES = (".json", ".jsonl", ".ndjson", ".json.gz", ".jsonl.gz", ".zip")
# What damaged, encrypted or oddly compressed files raise.
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    name: str
    read: Callable[[], bytes]  # to be called before the next file is asked for


def chat_files(path: Path) -> Iterator[File]:
    """A file that is named is read whatever its suffix. In a folder or zip, pictures and such are not."""
    if not path.exists():
        raise FileNotFoundError(f"There is nothing at {path}: give the path of a JSON file, folder or zip.")
    if path.is_dir():
        for inner in sorted(path.rglob("*")):
            if _is_log(inner.relative_to(path)) and inner.is_file():
                yield from chat_files(inner)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if _is_log(PurePath(m.filename))]
            require_size(sum(member.file_size for member in members), f"The JSON in {path}", LARGEST)
            for member in sorted(members, key=lambda member: member.filename):
                yield File(f"{path}/{member.filename}", partial(_unzip, archive, member))
    else:
        yield File(str(path), partial(_read, path))


def _is_log(path: PurePath) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
    return path.name.lower().endswith(SUFFIXES) and not hidden


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.filename.lower().endswith((".zip", ".gz")):
        raise ValueError("it is an archive inside an archive. Unpack the outer one first.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _read(path: Path) -> bytes:
    require_size(path.stat().st_size, path)
    if path.suffix.lower() == ".zip":
        raise ValueError("it is not a whole zip file. Was the download cut short?")
    if path.suffix.lower() != ".gz":
        return path.read_bytes()
    with gzip.open(path) as file:
        if (size := file.seek(LARGEST + 1)) > LARGEST:  # measured without holding it
            raise ValueError(f"it unpacks to more than the limit of {LARGEST:,} bytes. Split it into parts.")
        file.seek(0)
        return file.read(size)
