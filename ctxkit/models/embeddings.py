"""The built-in embeddings: all-MiniLM-L6-v2, quantized, on ONNX Runtime."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ctxkit.models.requests import Embedder, FatalModelError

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
