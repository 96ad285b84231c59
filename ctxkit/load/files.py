"""The one walker of folders and archives, and the one decoder of bytes. Nothing is unpacked to disk."""

import gzip
import io
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TextIO

SAMPLE = 2**20  # bytes by which a stream's encoding is told
EXPANSION, FREE_EXPANSION = 250, 100_000_000  # an archive may unpack to so many times its size, plus bytes
LAYERS = 3  # of archives: a gzipped mbox in a .tgz has three

_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


class Problem(NamedTuple):
    place: str
    reason: str
    loaded: bool = False  # the message is in the inbox all the same

    def __str__(self) -> str:
        return f"{self.place}: {'loaded, but' if self.loaded else 'not loaded:'} {self.reason}"


def encoding_of(content: bytes) -> str:
    import chardet

    valid = content.decode(errors="ignore")
    if len(valid) - len(valid.encode("ascii", "ignore")) > 2 * (len(content) - len(valid.encode())):
        return "utf-8-sig"  # a stray byte must cost one character, and chardet allows none
    found = chardet.detect(content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(content) + 1)
    name = str(found["encoding"] or "ascii")
    unsure = name.startswith("Windows") and found["confidence"] < 0.03  # too few accents to tell them apart
    return "cp1252" if unsure else "utf-8" if name == "ascii" else name


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), "replace")


def as_text(stream: Any) -> TextIO:
    """A stream of bytes as one of text. It is told by its first stretch that is not plain ASCII."""
    while (
        (sample := stream.read(SAMPLE) + stream.readline(1_000)).isascii() and sample and b"\0" not in sample
    ):
        pass
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding_of(sample), "replace")


def require_size(size: int, name: object, largest: int) -> None:
    if size > largest:
        raise ValueError(f"{name} has {size:,} bytes, and the limit is {largest:,}. Split it into parts.")


def walk[T](path: Path, read: Callable[[str, Any], Iterator[T]]) -> Iterator[T | Problem]:
    """All that `read(name, stream)` finds in each file under the path, or else why it could not."""
    errors: list[OSError] = []
    files = [path] if path.is_file() else []
    for folder, folders, names in os.walk(path, onerror=None if files else errors.append):
        folders[:] = sorted(name for name in folders if name != "tmp" or "cur" not in folders)  # a Maildir's
        files += [Path(folder, name) for name in sorted(names) if Path(folder, name).is_file()]
    for file in files:
        name = file.name if file == path else file.relative_to(path).as_posix()
        try:
            with file.open("rb") as stream:
                allowance = _Allowance(FREE_EXPANSION + EXPANSION * file.stat().st_size)
                yield from _unpacked(name, stream, read, allowance, 0)
        except OSError as error:
            errors.append(error)
    yield from (Problem(str(error.filename), f"{error.strerror}.") for error in errors)


class _Allowance:
    """The bytes that one archive may still unpack to."""

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise ValueError(f"it unpacks to more than {EXPANSION} times its size. Unpack it first.")


class _Gzip(gzip.GzipFile):
    """Unlike a zip or tar, it does not say its size beforehand."""

    allowance: _Allowance
    reached = 0

    def read(self, size: int | None = -1) -> bytes:
        return self._spent(super().read(self.allowance.left + 1 if size is None or size < 0 else size))

    def read1(self, size: int = -1) -> bytes:
        return self._spent(super().read1(size))

    def _spent(self, content: bytes) -> bytes:
        before, self.reached = self.reached, max(self.reached, self.tell())
        self.allowance.spend(self.reached - before)
        return content


def _unpacked[T](
    name: str, stream: Any, read: Callable[[str, Any], Iterator[T]], allowance: _Allowance, layer: int
) -> Iterator[T | Problem]:
    if PurePath(name).name.startswith(("._", ".DS_Store")):  # macOS leaves these everywhere
        return
    try:
        members = _members(name, stream, allowance)
        if members is None:
            yield from read(name, stream)
        elif layer >= LAYERS:
            raise ValueError("this archive is nested too deeply in another. Unpack it first.")
        for inner, opened in members or ():
            yield from _unpacked(inner, opened, read, allowance, layer + 1)
    except ValueError as error:
        yield Problem(name, str(error).removeprefix(name).lstrip(",: "))
    except _DAMAGE as error:
        yield Problem(name, f"the file is damaged, locked or cut off, and the rest of it is lost ({error}).")


def _members(name: str, stream: Any, allowance: _Allowance) -> Iterator[tuple[str, Any]] | None:
    """The files in an archive, or None if it is no archive. A .docx is a zip too, but not one to open."""

    def zipped() -> Iterator[tuple[str, Any]]:
        with zipfile.ZipFile(stream) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                allowance.spend(member.file_size)
                if not member.is_dir():
                    yield f"{name}/{member.filename}", archive.open(member)

    def tarred() -> Iterator[tuple[str, Any]]:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                allowance.spend(member.size)
                yield f"{name}/{member.name}", archive.extractfile(member)

    head = stream.peek(512)
    if head.startswith(b"\x1f\x8b"):
        inner = _Gzip(fileobj=stream, mode="rb")
        inner.allowance = allowance
        return iter([(re.sub(r"(?i)\.gz$", "", name), inner)])
    if head.startswith(b"PK") and PurePath(name).suffix.lower() in (".zip", ""):
        return zipped()
    return tarred() if head[257:263] in (b"ustar\0", b"ustar ") else None
