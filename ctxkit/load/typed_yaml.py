"""YAML as people type it. Every value stays text, and what YAML would quietly lose is an error."""

import re
from typing import Any

import yaml

DEEPEST = 20  # levels
MOST = 1_000_000  # values, with each alias counted in full

_CUT_SHORT = re.compile(r" +#\S|(?<=\d),\d{3}\b")  # "Room #12" has a comment, and [$1,200] has two items


class _Loader(yaml.CBaseLoader):
    """The base loader knows no types, so `no`, `09:40`, `15.90` and `007` keep their spelling."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                line = key.start_mark.line + 1
                raise ValueError(f"line {line}: {key.value!r} is given twice. Is a '- ' missing?")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(text: str) -> list[Any]:
    """Each document of the text, as lists, dicts and strings."""
    try:
        _check(text)
        return list(yaml.load_all(text, _Loader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where, cause = f"line {mark.line + 1}: " if mark else "", getattr(error, "problem", error)
        raise ValueError(
            f"{where}not valid YAML ({cause}). Indent with spaces, and quote a value that has ': ' in it."
        ) from None


def _check(text: str) -> None:
    """One pass over the events, which are flat, before anything is built."""
    lines = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)  # YAML's line breaks
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}  # by anchor
    total = 0
    for event in yaml.parse(text, _Loader):
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start
        elif isinstance(event, yaml.ScalarEvent) and not event.style:
            end: Any = event.end_mark
            line = lines[end.line] if end.line < len(lines) else ""
            if _CUT_SHORT.match(line, end.column) or (event.tag or "").startswith("!"):
                raise ValueError(
                    f"line {end.line + 1}: YAML would cut {line.strip()!r:.80}. Put the value in quotes."
                )
        if len(opened) > DEEPEST or total > MOST:
            raise ValueError(f"it is past the limit of {DEEPEST} levels or {MOST:,} values.")
