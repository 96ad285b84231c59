"""The vector store: sqlite-vec files in the cache folder, so that each text is embedded once."""

from collections.abc import Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import apsw  # brings its own SQLite: Python's cannot load extensions in every build
import numpy as np
import sqlite_vec

from ctxkit.models.embeddings import Vectors
from ctxkit.models.requests import Embedder
from ctxkit.paths import cache_folder
from ctxkit.progress import track

FORMAT = 1  # part of the folder's name, so that two versions of the kit never read each other's files
CAPACITY = 250_000  # vectors for one embedder; a store that is full starts again
BATCH = 64  # texts embedded and saved at a time, so that an interrupt loses little


def store_path(embedder: Embedder) -> Path:
    return cache_folder() / f"vectors-v{FORMAT}" / f"{sha256(embedder.name.encode()).hexdigest()[:16]}.db"


def stored_vectors(texts: Sequence[str], embedder: Embedder) -> Vectors:
    """A row for each text. Only those that the store does not have yet are embedded."""
    path = store_path(embedder)
    try:
        with closing(_open(path)) as store:
            found = _read(store, texts)
            missing = [text for text in dict.fromkeys(texts) if text not in found]
            for start in track(range(0, len(missing), BATCH), f"embedding, {BATCH} texts at a time"):
                batch = missing[start : start + BATCH]
                vectors = np.asarray(embedder.embed(batch), np.float32)
                found |= zip(batch, vectors, strict=True)
                _write(store, batch, vectors)
    except apsw.Error as error:
        raise OSError(
            f"The vector store {path} cannot be used ({error}). "
            "Delete it, or set CTXKIT_CACHE to another folder."
        ) from None
    return np.array([found[text] for text in texts])


def _open(path: Path) -> apsw.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    store = apsw.Connection(str(path))
    store.set_busy_timeout(60_000)  # another kernel may be writing
    store.enable_load_extension(True)
    store.load_extension(sqlite_vec.loadable_path())
    return store


def _read(store: apsw.Connection, texts: Sequence[str]) -> dict[str, Vectors]:
    with store:
        if not store.execute("select 1 from sqlite_schema where name = 'vectors'").get:
            return {}
        rows = {t: store.execute("select vector from vectors where rowid = ?", [_key(t)]).get for t in texts}
    return {text: np.frombuffer(row, np.float32) for text, row in rows.items() if row}


def _write(store: apsw.Connection, texts: Sequence[str], vectors: Vectors) -> None:
    columns = f"vector float[{vectors.shape[1]}], chunk_size=64"
    create = f"create virtual table if not exists vectors using vec0({columns})"
    store.execute(f"begin immediate; {create}")
    if store.execute("select count(*) from vectors_rowids").get + len(texts) > CAPACITY:
        store.execute(f"drop table vectors; {create}")
    known = _read(store, texts)  # another kernel may have been quicker
    rows = [(_key(t), vector.tobytes()) for t, vector in zip(texts, vectors, strict=True) if t not in known]
    store.executemany("insert into vectors (rowid, vector) values (?, ?)", rows)
    store.execute("commit")


def _key(text: str) -> int:
    """The store holds a hash of each text, never the text."""
    return int.from_bytes(sha256(text.encode(errors="surrogatepass")).digest()[:8], signed=True)
