"""Replies in JSON: how to ask for records or scores, and how to check what comes back."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from ctxkit.calls import Call, Schema, item_text

EXTRACT = """\
Extract records from the numbered items. Messages about one thing may each fill part of one record. Copy \
values exactly, and use null for what is not stated. The fields:
{fields}
Reply in JSON: {{"records": [{{each field, "from_items": [numbers]}}], "none": [items with no record]}}"""


CLASSIFY = """\
Score each numbered item from 0 (surely not) to 1 (surely) for this category: {category}
Reply in JSON: {{"scores": [one number for each item, in order]}}"""


CITES = "from_items"  # the key under which a record names the items that it came from


class Outcome(StrEnum):
    """What became of one item."""

    RECORD = "record"
    NONE = "none"  # the model said that it holds nothing
    SKIPPED = "no verdict"  # the model was shown it, and passed over it in silence
    FAILED = "failed"
    UNREAD = "never read"
    FILTERED = "filtered out"  # a coarse pass turned it away


class Findings(NamedTuple):
    records: list[dict[str, Any]]
    outcomes: list[Outcome]  # one for each item


def numbered(items: Sequence[Any]) -> list[Any]:
    """Each item after a line with its number, so that a reply can refer to it."""
    shown = (item if item_text(item).strip() else "(empty)" for item in items)
    return [part for n, item in enumerate(shown, 1) for part in (f"Item {n}:", item)]


def require_schema(schema: Schema) -> None:
    if not isinstance(schema, dict) or not schema or not all(map(_is_text, [*schema, *schema.values()])):
        raise ValueError(
            f"schema={schema!r:.80} is not a schema: give each field a description, "
            "as in {'price': 'The amount paid'}."
        )
    if CITES in schema:
        raise ValueError(f"The field name {CITES!r} is taken by the reply itself: choose another.")


def extraction(schema: Schema) -> tuple[str, dict[str, Any]]:
    """The instruction for extracting a schema's fields, and the JSON Schema of the reply."""
    require_schema(schema)
    numbers = {"type": "array", "items": {"type": "integer"}}
    record = _object({field: {"type": ["string", "null"]} for field in schema} | {CITES: numbers})
    fields = "\n".join(f"- {field}: {description}" for field, description in schema.items())
    form = _object({"records": {"type": "array", "items": record}, "none": numbers})
    return EXTRACT.format(fields=fields), form


def classification(category: str) -> tuple[str, dict[str, Any]]:
    if not _is_text(category):
        raise ValueError(f"category={category!r:.80} is not allowed: describe in words what to look for.")
    form = _object({"scores": {"type": "array", "items": {"type": "number"}}})
    return CLASSIFY.format(category=category), form


def reply_budget(schema: Schema, count: int) -> int:
    """Room for a record from every item, with one long field."""
    return 100 + count * (80 + 25 * len(schema))


def findings(call: Call, schema: Schema, count: int) -> Findings:
    reply = _loaded(call.reply, "records")
    if not all(isinstance(record, dict) for record in reply["records"]):
        raise ValueError("a record is not a JSON object")
    filled = [r for r in reply["records"] if any(r.get(field) not in (None, "") for field in schema)]
    cited = {n for record in filled for n in _numbers(record.get(CITES))}
    none, read = _numbers(reply.get("none")), count - items_unread(call)

    def outcome(n: int) -> Outcome:
        if n > read:
            return Outcome.UNREAD
        if n in cited or (filled and count == 1):
            return Outcome.RECORD
        return Outcome.NONE if n in none or not filled else Outcome.SKIPPED

    records = [{field: None if r.get(field) == "" else r.get(field) for field in schema} for r in filled]
    return Findings(records, [outcome(n) for n in range(1, count + 1)])


def scores(call: Call, count: int, unread: float) -> list[float]:
    given = _loaded(call.reply, "scores")["scores"]
    whole = count - items_unread(call)  # one more may have been shown in part
    if not whole <= len(given) <= min(count, whole + 1):
        raise ValueError(f"it has {len(given)} scores for {whole} items")
    if odd := [score for score in given if not isinstance(score, int | float) or not 0 <= score <= 1]:
        raise ValueError(f"the score {odd[0]!r:.20} is not a number from 0 to 1")
    return [*map(float, given[:whole]), *[unread] * (count - whole)]


def items_unread(call: Call) -> int:
    """How many items were not read to their end. Each is two blocks: its number and its text."""
    return (len(call.unread) + 1) // 2


def _loaded(reply: str, key: str) -> dict[str, Any]:
    """The reply's JSON object, whatever chatter or code fence stands around it."""
    try:
        loaded, _ = json.JSONDecoder().raw_decode(reply, max(0, reply.find("{")))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON ({error})") from None
    if not isinstance(loaded, dict) or not isinstance(loaded.get(key), list):
        raise ValueError(f"it has no list called {key!r}")
    return loaded


def _numbers(given: object) -> set[int]:
    return {n for n in given if isinstance(n, int)} if isinstance(given, list) else set()


def _object(keys: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": keys, "required": list(keys), "additionalProperties": False}


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
