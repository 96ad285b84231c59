"""The facts that an agent's log proves to matter: what its later calls use."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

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
IN_CODE = 2  # the most names from the code that one call writes


def used_by_tools(sources: dict[str, Message]) -> Iterator[Fact]:
    """Each file, symbol or identifier that a call needs, and that the log had given before."""
    first_said: dict[str, str] = {}
    seen: set[str] = set()
    for source, message in sources.items():
        for tool, arguments in (calls := tool_calls(message)):
            # Code uses names that the agent has read. One of three words is seldom a language's own.
            given = arguments_of(arguments)
            code = " ".join(text for _, text in given if "\n" in text)
            long = (name for name in _SYMBOL.findall(code) if len(re.findall(".[A-Z_]", name)) > 1)
            read = (n for n in long if n in first_said and sources[first_said[n]]["role"] == "tool")
            new = islice((("name", name) for name in read if name.lower() not in seen), IN_CODE)
            for noun, value in chain(_named(given), new):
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


def _named(arguments: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """What a call names, and as what. Not the text that it writes, which is long or looks like code."""
    for key, text in arguments:
        if len(text) < 300 and not re.search(r"[\n{]|;$", text):
            yield from (files := [("file", file) for file in _FILE.findall(text)])
            if has_shape(text) and not (files or re.search(r"[/#]|^\d{4}-", text)):
                yield key or "value", text
            elif re.search(r"(?i)command|cmd|pattern|query|search|symbol", key):
                yield from (("name", symbol) for symbol in _SYMBOL.findall(text))
