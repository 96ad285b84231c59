"""The built-in embeddings, from all-MiniLM-L6-v2 on ONNX Runtime, and the store of any model's vectors."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ctxkit.calls import Embedder, FatalModelError
from ctxkit.jobs import patiently, track
from ctxkit.models.stores import transaction
from ctxkit.paths import cache_folder

# Both libraries report on their use unless they are told not to before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

Vectors = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # fixed, so that stored vectors stay comparable
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
LONGEST = 256  # word pieces of a text that the model reads
PATIENCE = 5  # seconds to wait for Hugging Face's first answer


class DownloadError(FatalModelError):
    """The embedding model or its libraries are not on this computer, and could not be fetched."""


def minilm() -> Embedder:
    """The built-in embedder. Its files are fetched once; after that it needs no network."""
    fetch()
    return Embedder(f"{REPOSITORY}@{REVISION}", _embed)


def fetch() -> list[str]:
    """The paths of the model's files, downloaded with a progress bar if need be."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise DownloadError(
            "Embeddings are not installed: they are the extra ctxkit[embeddings], which needs a platform "
            "with a wheel of onnxruntime. method='keywords' needs nothing more."
        )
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
        return patiently(lambda: [hub.hf_hub_download(REPOSITORY, name, revision=REVISION) for name in FILES])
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
    return unit(means)


def unit(rows: ArrayLike) -> Vectors:
    """Each vector scaled to length 1, so that a dot product is a cosine."""
    vectors = np.array(rows, np.float32)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return vectors


TABLE = "vectors (key integer unique, vector blob)"
CAPACITY = 250_000  # vectors for one embedder; past that, the oldest go
BATCH = 64  # texts embedded and saved at a time, so that an interrupt loses little


def stored_vectors(texts: Sequence[str], embedder: Embedder) -> Vectors:
    """A row for each text. Only those that the store does not have yet are embedded."""
    name = f"{sha256(embedder.name.encode()).hexdigest()[:16]}.db"
    with transaction(f"vectors-v2/{name}", TABLE) as db:
        if not db.execute("select 1 from vectors").fetchone():
            db.executemany("insert into vectors values (?, ?)", _first_format(name))
        query = "select vector from vectors where key = ?"
        rows = {text: db.execute(query, [_key(text)]).fetchone() for text in texts}
    found = {text: np.frombuffer(row[0], np.float32) for text, row in rows.items() if row}
    missing = [text for text in rows if text not in found]
    for start in track(range(0, len(missing), BATCH), f"batches of {BATCH} texts embedded"):
        batch = missing[start : start + BATCH]
        found |= zip(batch, np.asarray(embedder.embed(batch), np.float32), strict=True)
        with transaction(f"vectors-v2/{name}", TABLE) as db:
            new = [(_key(text), found[text].tobytes()) for text in batch]
            db.executemany("replace into vectors values (?, ?)", new)
            db.execute("delete from vectors where rowid <= last_insert_rowid() - ?", [CAPACITY])
    return np.array([found[text] for text in texts])


def _first_format(name: str) -> list[tuple[int, bytes]]:
    """The vectors in a store of format 1, which is sqlite-vec's: 64 of them to a blob."""
    if not (path := cache_folder() / "vectors-v1" / name).exists():
        return []
    with closing(sqlite3.connect(path)) as old:
        if not old.execute("select 1 from sqlite_master where name = 'vectors_rowids'").fetchone():
            return []
        return old.execute(
            """select r.rowid, substr(vectors, chunk_offset * length(vectors) / 64 + 1, length(vectors) / 64)
            from vectors_rowids r join vectors_vector_chunks00 c on c.rowid = r.chunk_id"""
        ).fetchall()


def _key(text: str) -> int:
    """The store holds a hash of each text, never the text."""
    return int.from_bytes(sha256(text.encode(errors="surrogatepass")).digest()[:8], signed=True)
