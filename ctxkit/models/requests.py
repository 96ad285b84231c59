"""What passes between the interface and a particular model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ctxkit.models.blocks import Block

Schema = dict[str, str]  # each field of a record, and a description of what goes in it


@dataclass(frozen=True)
class Request:
    """One task. An LLM reads its `blocks`; the offline model works from the other fields."""

    task: str  # summarize, remember, extract, classify or answer
    blocks: tuple[Block, ...]  # the whole prompt
    texts: tuple[str, ...]  # the material alone
    budget: int  # the most tokens that the reply may take
    question: str = ""
    schema: dict[str, Any] | None = None  # the JSON Schema of the whole reply, for a server to enforce
    wanted: Schema | None = None  # the fields to extract, or {"category": what to look for}


@dataclass(frozen=True)
class Reply:
    text: str
    tokens_in: int | None = None  # a server's own counts, where there is a server
    tokens_out: int | None = None
    note: str = ""  # anything unusual about it, such as that it was cut off


@dataclass(frozen=True)
class Embedder:
    name: str  # stored vectors are kept apart by this
    embed: Callable[[Sequence[str]], Any]  # texts to a NumPy array with a row of unit length for each


class ModelError(Exception):
    """A call failed. The message names the cause and the next step."""


class FatalModelError(ModelError):
    """No further call can succeed either, so the whole run stops."""
