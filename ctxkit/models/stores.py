"""What is kept on disk, in SQLite, so that a repeated or interrupted run pays only for what is missing."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from ctxkit.calls import FatalModelError, Reply
from ctxkit.paths import cache_folder

REPLIES = "replies-v1.db", "replies (key text unique, reply text)"  # a file, with its format, and its table
MOST_REPLIES = 100_000  # past that, the oldest go


def fingerprint(*request: object) -> str:
    """Stands for a request in a cache or a recording, so that neither holds the prompt."""
    return sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:32]


def recall(key: str) -> Reply | None:
    with transaction(*REPLIES) as db:
        row = db.execute("select reply from replies where key = ?", [key]).fetchone()
    return Reply(**json.loads(row[0])) if row else None


def store(key: str, reply: Reply) -> None:
    with transaction(*REPLIES) as db:
        db.execute("replace into replies values (?, ?)", [key, json.dumps(asdict(reply))])
        db.execute("delete from replies where rowid <= last_insert_rowid() - ?", [MOST_REPLIES])


def forget(key: str) -> None:
    with transaction(*REPLIES) as db:
        db.execute("delete from replies where key = ?", [key])


@contextmanager
def transaction(file: str | Path, table: str) -> Iterator[sqlite3.Connection]:
    """A file in the cache folder, which other threads and processes wait for until the block ends."""
    path = cache_folder() / file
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
