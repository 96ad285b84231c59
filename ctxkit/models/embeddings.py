"""The built-in embeddings: all-MiniLM-L6-v2, quantized, on ONNX Runtime."""

from collections.abc import Sequence
from contextlib import closing
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import apsw  # brings its own SQLite: Python's cannot load extensions in every build
import numpy as np
import sqlite_vec
from numpy.typing import NDArray

from ctxkit.calls import Embedder, FatalModelError
from ctxkit.paths import cache_folder
from ctxkit.progress import track

Vectors = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # fixed, so that stored vectors stay comparable
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
LONGEST = 256  # word pieces of a text that the model reads
PATIENCE = 5  # seconds to wait for Hugging Face's first answer


class DownloadError(FatalModelError):
    """The embedding model is not on this computer and could not be fetched."""


def minilm() -> Embedder:
    """The built-in embedder. Its files are fetched once; after that it needs no network."""
    fetch()
    return Embedder(f"{REPOSITORY}@{REVISION}", _embed)


def fetch() -> list[str]:
    """The paths of the model's files, downloaded with a progress bar if need be."""
    found = _fetch_once()
    if isinstance(found, Exception):
        raise DownloadError(
            f"Could not fetch the embedding model {REPOSITORY} (23 MB) from Hugging Face "
            f"({type(found).__name__}: {found}). method='keywords' needs no download. "
            "To try again, connect and restart the kernel."
        )
    return found


@cache  # a failure too, or each move of a slider would wait for the network again
def _fetch_once() -> list[str] | Exception:
    import huggingface_hub as hub

    try:
        paths = [hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in FILES]
        if all(isinstance(path, str) for path in paths):
            return [str(path) for path in paths]
        # A download retries for a long time when there is no network, so ask once first.
        hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, FILES[0], revision=REVISION), timeout=PATIENCE)
        return [hub.hf_hub_download(REPOSITORY, name, revision=REVISION) for name in FILES]
    except Exception as error:  # proxies, certificates and full disks each have errors of their own
        return error


@cache
def _load() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    tokenizer_path, model_path = fetch()
    tokenizer = Tokenizer.from_file(tokenizer_path)
    tokenizer.padding, tokenizer.truncation = None, Truncation(LONGEST)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # on a shared machine, more threads only wait for each other
    return tokenizer.compile(), onnxruntime.InferenceSession(model_path, options, ["CPUExecutionProvider"])


def _embed(texts: Sequence[str]) -> Vectors:
    """A text's vector is the mean of its word pieces' vectors, scaled to length 1."""
    tokenizer, session = _load()
    means = []
    for text in texts:  # one at a time: in a batch, a quantized model lets texts nudge each other's vectors
        valid = text.encode(errors="replace").decode()  # the tokenizer refuses half an emoji
        ids = np.array([tokenizer.encode(valid).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means.append(session.run(None, inputs)[0][0].mean(axis=0))
    return unit(np.array(means))


def unit(vectors: Vectors) -> Vectors:
    """Each vector scaled to length 1, so that a dot product is a cosine."""
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled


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
