"""Replies on disk, so that a repeated or interrupted run pays only for what is missing."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from ctxkit.calls import FatalModelError, Reply
from ctxkit.paths import cache_folder

FORMAT = 1  # part of the file's name, so that two versions of the kit never read each other's replies
CAPACITY = 100_000  # replies; past that, the oldest go
TABLE = "replies (key text unique, reply text)"


def fingerprint(*request: object) -> str:
    """Stands for a request in a cache or a recording, so that neither holds the prompt."""
    return sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:32]


def cache_path() -> Path:
    return cache_folder() / f"replies-v{FORMAT}.db"


def recall(key: str) -> Reply | None:
    with transaction(cache_path(), TABLE) as db:
        row = db.execute("select reply from replies where key = ?", [key]).fetchone()
    return Reply(**json.loads(row[0])) if row else None


def store(key: str, reply: Reply) -> None:
    with transaction(cache_path(), TABLE) as db:
        db.execute("replace into replies values (?, ?)", [key, json.dumps(asdict(reply))])
        db.execute("delete from replies where rowid <= last_insert_rowid() - ?", [CAPACITY])


def forget(key: str) -> None:
    with transaction(cache_path(), TABLE) as db:
        db.execute("delete from replies where key = ?", [key])


@contextmanager
def transaction(path: Path, table: str) -> Iterator[sqlite3.Connection]:
    """An SQLite file, which other threads and processes wait for until the block ends."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # replies quote the user's mail
        with closing(sqlite3.connect(path, timeout=60)) as db, db:
            db.execute("begin immediate")
            db.execute(f"create table if not exists {table}")
            yield db
    except (sqlite3.Error, OSError) as error:
        raise FatalModelError(
            f"{path} cannot be used ({error}). Delete it, or set CTXKIT_CACHE to another folder."
        ) from None
