"""`chunk` beside its peers: speed, and answers kept whole.

The folder holds chunking/: corpora and questions.csv from Chroma's chunking evaluation.
"""

import csv
import gc
import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import semchunk
from chonkie import SentenceChunker
from langchain_text_splitters import RecursiveCharacterTextSplitter, TokenTextSplitter
from llama_index.core.node_parser import SentenceSplitter

from ctxkit import chunk
from ctxkit.tokens import encoding

LENGTH = 1_400_000  # characters
SETTINGS = [(200, 30), (1_000, 150)]
REPEATS = 3
LONGEST_TOKEN = 128  # characters, in o200k_base; semchunk is faster for knowing it

Split = Callable[[str, int, int], list[Any]]


def tokens_in(text: str) -> int:
    return len(encoding().encode_ordinary(text))


def langchain_recursive(text: str, size: int, overlap: int) -> list[str]:
    splitter = RecursiveCharacterTextSplitter(
        chunk_size=size, chunk_overlap=overlap, length_function=tokens_in
    )
    return splitter.split_text(text)


def langchain_token(text: str, size: int, overlap: int) -> list[str]:
    return TokenTextSplitter(encoding().name, chunk_size=size, chunk_overlap=overlap).split_text(text)


def llamaindex(text: str, size: int, overlap: int) -> list[str]:
    splitter = SentenceSplitter(chunk_size=size, chunk_overlap=overlap, tokenizer=encoding().encode_ordinary)
    return splitter.split_text(text)


def semchunk_split(text: str, size: int, overlap: int) -> list[str]:
    # A new counter each time, since semchunk keeps a memo for each one.
    chunker = semchunk.chunkerify(lambda piece: tokens_in(piece), size, max_token_chars=LONGEST_TOKEN)
    return chunker(text, overlap=overlap)


def chonkie(text: str, size: int, overlap: int) -> list[Any]:
    return SentenceChunker(encoding(), chunk_size=size, chunk_overlap=overlap).chunk(text)


SENTENCE_AWARE: dict[str, Split] = {
    "ctxkit": chunk,
    "LangChain recursive": langchain_recursive,
    "LlamaIndex": llamaindex,
    "semchunk": semchunk_split,
    "chonkie sentence": chonkie,
}
SYSTEMS = SENTENCE_AWARE | {"LangChain token": langchain_token, "ctxkit token": partial(chunk, by="token")}
_editions = count()


def milliseconds(split: Split, text: str, size: int, overlap: int) -> float:
    gc.collect()
    start = time.process_time()
    split(text, size, overlap)
    return 1_000 * (time.process_time() - start)


def speed(text: str, size: int, overlap: int) -> Iterator[tuple[str, str, float]]:
    """Each round has a text that no cache has met. It is chunked, then chunked again at another size."""
    for _ in range(REPEATS):
        for name, split in SYSTEMS.items():
            new = f"Edition {next(_editions)}. {text}"
            yield "First chunking of 1.4 MB (ms)", name, milliseconds(split, new, size, overlap)
            yield "The same text at a new size (ms)", name, milliseconds(split, new, size + 10, overlap)


def quality(split: Split, spans: dict[str, list[str]], size: int, overlap: int) -> dict[str, float]:
    """`spans` has the passages that answer questions, for each corpus."""
    whole, sizes = [], []
    for corpus, passages in spans.items():
        texts = [getattr(piece, "text", piece) for piece in split(corpus, size, overlap)]
        sizes += map(tokens_in, texts)
        joined = "\0".join(" ".join(text.split()) for text in texts)  # some peers trim white space
        whole += [" ".join(passage.split()) in joined for passage in passages]
    return {
        "Gold spans whole in one chunk (%)": 100 * sum(whole) / len(whole),
        "Extra tokens (%)": 100 * (sum(sizes) / sum(map(tokens_in, spans)) - 1),
        "Chunks over the size": sum(tokens > size for tokens in sizes),
    }


def gold_spans(folder: Path) -> dict[str, list[str]]:
    with open(folder / "questions.csv", encoding="utf-8", newline="") as file:
        questions = list(csv.DictReader(file))
    return {
        path.read_text(encoding="utf-8"): [
            reference["content"]
            for question in questions
            if question["corpus_id"] == path.stem
            for reference in json.loads(question["references"])
        ]
        for path in sorted(folder.glob("*.md"))
    }


def measure(data: Path) -> list[dict[str, Any]]:
    spans = gold_spans(data / "chunking")
    corpora = "\n\n".join(spans)
    # To reach the length, the corpora come again with other vowels, so that no peer's memo knows them.
    text = (corpora + corpora.translate(str.maketrans("ae", "ea")))[:LENGTH]
    values: dict[tuple[str, str, str], float] = {}
    for size, overlap in SETTINGS:
        part = f"{size}/{overlap}"
        for name, system, taken in speed(text, size, overlap):
            values[name, part, system] = min(taken, values.get((name, part, system), taken))
        for system, split in SYSTEMS.items():
            values |= {(name, part, system): v for name, v in quality(split, spans, size, overlap).items()}
    keys = ("measure", "part", "system", "value")
    return [dict(zip(keys, (*key, value), strict=True)) for key, value in sorted(values.items())]
