"""Finding the mail in a file, folder or archive. Nothing is unpacked to disk."""

import codecs
import gzip
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ctxkit.load.files import LARGEST, Problem
from ctxkit.load.mbox import LARGEST_MESSAGE, Raw, split_mbox
from ctxkit.jobs import track

BLOCK = 2**20
EXPANSION, FREE_EXPANSION = 250, 100_000_000  # an archive may unpack to so many times its size, plus bytes
LAYERS = 3  # of archives: a gzipped mbox in a .tgz has three
TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")

_HEADERS = re.compile(rb"(?im)^(?:from|date|subject|received|return-path|delivered-to|message-id)[ \t]*:")
_DAMAGE = (OSError, EOFError, RuntimeError, UnicodeError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


class Table(NamedTuple):
    name: str
    content: bytes  # cut off just past the limit


class MailFiles:
    """Iterating gives each message, each export if `tables` is set, and each file that cannot be read."""

    def __init__(self, path: Path, tables: bool) -> None:
        self.path, self.tables = path, tables
        self.ignored: list[str] = []  # files that are not mail

    def __iter__(self) -> Iterator[Raw | Table | Problem]:
        errors: list[OSError] = []
        sizes = {path: path.stat().st_size for path in self._paths(errors)}
        yield from (Problem(error.filename, f"{error.strerror}.") for error in errors)
        self._ticks = track(range(sum(sizes.values()) // BLOCK), "Reading mail (MB)")
        self._ticked = self._finished = 0
        for path, size in sizes.items():
            name = path.name if path == self.path else path.relative_to(self.path).as_posix()
            self._unpacked, self._size = 0, size
            try:
                with path.open("rb") as self._file:
                    yield from self._read(self._file, name, 0)
            except (*_DAMAGE, OverflowError) as error:
                yield Problem(name, str(error))
            self._finished += size
        list(self._ticks)

    def _paths(self, errors: list[OSError]) -> Iterator[Path]:
        if self.path.is_file():
            yield self.path
            return
        for folder, folders, names in os.walk(self.path, onerror=errors.append):
            folders[:] = sorted(name for name in folders if name != "tmp" or "cur" not in folders)
            for path in (Path(folder, name) for name in sorted(names) + folders):
                if path.is_file():
                    yield path
                elif path.is_symlink() or not path.is_dir():
                    self.ignored.append(path.relative_to(self.path).as_posix())

    def _read(self, stream: Any, name: str, layer: int) -> Iterator[Raw | Table | Problem]:
        try:
            head, suffix = stream.peek(512)[:512], PurePath(name).suffix.lower()
            zipped = head.startswith(b"PK") and (suffix == ".zip" or (self.path.is_file() and not layer))
            if not (zipped or head.startswith(b"\x1f\x8b") or head[257:263] in (b"ustar\0", b"ustar ")):
                damage: list[Exception] = []
                yield from self._messages(self._blocks(stream, damage), name)
                if damage:
                    raise damage[0]
            elif layer >= LAYERS or (zipped and layer):
                yield Problem(name, "this archive is nested too deeply in another. Unpack it first.")
            elif zipped:
                yield from self._unzip(stream, name)
            elif head.startswith(b"\x1f\x8b"):
                with gzip.open(stream) as inner:
                    yield from self._read(inner, re.sub(r"(?i)\.gz$", "", name), layer + 1)
            else:
                with tarfile.open(fileobj=stream, mode="r|") as tar:
                    for member in filter(tarfile.TarInfo.isfile, tar):
                        after = self._unpacked + member.size
                        yield from self._read(tar.extractfile(member), f"{name}/{member.name}", layer + 1)
                        # A tar is read through, wanted or not.
                        self._spend(max(0, after - self._unpacked), ahead=True)
        except _DAMAGE as error:
            yield Problem(name, f"the file is damaged or cut off, and the rest of it is lost ({error}).")

    def _unzip(self, stream: Any, name: str) -> Iterator[Raw | Table | Problem]:
        with zipfile.ZipFile(stream) as archive:
            for member in archive.infolist():
                if member.flag_bits & 1:
                    yield Problem(f"{name}/{member.filename}", "it needs a password. Unpack it first.")
                elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    yield Problem(f"{name}/{member.filename}", "its compression is unusual. Unpack it first.")
                elif not member.is_dir():
                    yield from self._read(archive.open(member), f"{name}/{member.filename}", 1)

    def _blocks(self, stream: Any, damage: list[Exception]) -> Iterator[bytes]:
        """All that stands before any damage."""
        try:
            for block in iter(partial(stream.read1, BLOCK), b""):
                self._spend(len(block))
                while self._ticked < (self._finished + self._file.tell()) // BLOCK:
                    self._ticked += 1
                    next(self._ticks, None)
                yield block
        except _DAMAGE as error:
            damage.append(error)

    def _spend(self, size: int, ahead: bool = False) -> None:
        self._unpacked += size
        if self._unpacked > FREE_EXPANSION + EXPANSION * (self._size if ahead else self._file.tell()):
            raise OverflowError(f"it unpacks to more than {EXPANSION} times its size. Unpack it first.")

    def _messages(self, blocks: Iterator[bytes], name: str) -> Iterator[Raw | Table | Problem]:
        path = PurePath(name)
        suffix, folder = path.suffix.lower(), path.parent.name or self.path.name
        head, blocks = _start(blocks)
        if path.name.startswith("._") or path.name == ".DS_Store":  # macOS leaves these everywhere
            self.ignored.append(name)
        elif suffix in (".pst", ".ost", ".olm", ".msg") and not _HEADERS.search(head[:200]):
            yield Problem(name, f"Outlook's {suffix} format cannot be read. Export the mail as CSV or .eml.")
        elif suffix == ".emlx" and (length := re.match(rb"(\d{1,10}) *\n", head)):
            yield Raw(name, _join(blocks, LARGEST_MESSAGE)[length.end() :][: int(length[1])])
        elif suffix == ".eml" or (folder in ("cur", "new") and re.match(r"\d+\.\w+\.", path.name)):
            yield _single_message(blocks, name)
        elif (
            head.startswith(b"From ")
            and suffix not in TABLES
            and (suffix == ".mbox" or _HEADERS.search(head))
        ):
            yield from split_mbox(blocks, name)
        elif suffix in (".mbox", ".mbx") and head:  # whatever stands before the first message counts as one
            yield from split_mbox(chain([b"From \n"], blocks), name)
        elif suffix not in TABLES and re.match(rb"[\w-]+[ \t]*:", head) and len(_HEADERS.findall(head)) > 1:
            yield _single_message(blocks, name)
        elif head and self.tables and (suffix in TABLES or (suffix == ".txt" and name == self.path.name)):
            yield Table(name, _join(blocks, LARGEST))
        else:
            self.ignored.append(name)


def _single_message(blocks: Iterable[bytes], name: str) -> Raw:
    """A file that is one message. In a Maildir, a T among the flags of its name means trashed."""
    return Raw(name, _join(blocks, LARGEST_MESSAGE), deleted=bool(re.search("[:;!]2,[A-Z]*T", name)))


def _start(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """A file's opening and its blocks, undoing an editor's byte-order mark, UTF-16 or CR line ends."""
    head = b"".join(islice(blocks, 2))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _start(
            codecs.iterencode(codecs.iterdecode(chain([head], blocks), "utf-16", "replace"), "utf-8")
        )
    if b"\n" not in head and b"\r" in head:
        head, blocks = head.replace(b"\r", b"\n"), (block.replace(b"\r", b"\n") for block in blocks)
    head = head.removeprefix(codecs.BOM_UTF8)
    return head.lstrip()[:16_000], chain([head], blocks)


def _join(blocks: Iterable[bytes], largest: int) -> bytes:
    content = bytearray()
    for block in blocks:
        content += block
        if len(content) > largest:
            break
    return bytes(content)
