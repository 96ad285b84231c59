"""The facts that an agent's log proves to matter: what its later calls use."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ctxkit.identifiers import arguments_of, has_shape
from ctxkit.judge import holds
from ctxkit.messages import Message, content_text, is_system, tool_calls
from ctxkit.scenarios import Fact

_FILE = re.compile(  # with the two folders above it. An email address is none.
    r"(?<![\w-])(?<!\w[@.])(?:[\w.-]{1,80}/){0,2}[\w-]{2,80}(?:\.[\w-]{1,80}){0,8}\.[a-z]{1,4}(?![\w(/@])"
)
_SYMBOL = re.compile(  # in camelCase or snake_case, or a folder or branch
    r"(?<![\w/.@>-])(?:[A-Za-z][a-z]+(?:[A-Z_][a-z]+)+|/?[\w-]+(?:/[\w-]+)+)(?![\w-]|/?\.?\w)"
)


def used_by_tools(sources: dict[str, Message]) -> Iterator[Fact]:
    """Each file, symbol or identifier that a call needs, and that the log had given before."""
    first_said: dict[str, str] = {}
    seen: set[str] = set()
    for source, message in sources.items():
        calls = tool_calls(message)
        for tool, noun, value in (need for call in calls for need in _needs(*call)):
            if value in first_said and (name := value.rpartition("/")[2].lower()) not in seen:
                seen.add(name)
                question, origin = f"Which {noun} does {tool} use in {source}?", first_said[value]
                fact = Fact(question, (value,), (), (origin,), automatic=True)
                labelled = replace(fact, about=("|".join(re.findall(r"[^\W_]+", noun)),))
                is_id = noun not in ("file", "name")
                yield labelled if is_id and holds(content_text(sources[origin]), labelled) else fact
        if not is_system(message):
            text = " ".join([content_text(message)[:100_000], *(arguments[:1_000] for _, arguments in calls)])
            for value in (*_FILE.findall(text), *_SYMBOL.findall(text), *re.findall(r"[\w@.-]{3,}\w", text)):
                first_said.setdefault(value, source)


def _needs(tool: str, arguments: str) -> Iterator[tuple[str, str, str]]:
    """What a call names, and as what. Not the text that it writes, which is long or looks like code."""
    for key, text in arguments_of(arguments):
        if len(text) > 300 or re.search(r"[\n{]|;$", text):
            continue
        if files := _FILE.findall(text):
            yield from ((tool, "file", file) for file in files)
        if has_shape(text) and not (files or re.search(r"[/#]|^\d{4}-", text)):
            yield tool, key or "value", text
        elif re.search(r"(?i)command|cmd|pattern|query|search|symbol", key):
            yield from ((tool, "name", symbol) for symbol in _SYMBOL.findall(text))
