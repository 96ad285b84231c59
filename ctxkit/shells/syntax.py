"""From the text of a protocol shell to a tree. Any well-formed shell parses, whatever its operations."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from ctxkit.jobs import seldom_collected

MAX_DEPTH = 32  # of braces and brackets

GRAMMAR = r"""
start: _NEWLINE? shell (_separator shell)* _separator?
shell: OPERATION _NEWLINE? "{" _items{_entry} "}"
_entry: pair | shell
map: "{" _items{pair} "}"
list: "[" _items{value} "]"
pair: (KEY | STRING) "=" _NEWLINE? value
?value: shell | map | list | STRING -> string | NUMBER -> number | BOOLEAN -> boolean

_items{item}: _NEWLINE? (item (_separator item)* _separator?)?
_separator: _NEWLINE | _NEWLINE? "," _NEWLINE?

OPERATION: "/" KEY ("." KEY)*
KEY: /[^\W\d][\w-]*/
STRING: /"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|“[^”\n]*”/
NUMBER: /[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
BOOLEAN: /(true|false)\b/
_NEWLINE: /\n(\s|`|\/\/[^\n]*)*/
%ignore /[^\S\n]+|\/\/[^\n]*|`/
"""

WORDS = {
    "OPERATION": "an operation such as /compress",
    "KEY": "a name",
    "STRING": "a string in quotes",
    "NUMBER": "a number",
    "BOOLEAN": "a boolean",
    "_NEWLINE": "a new line",
    "$END": "the end of the text",
}
_FENCE = re.compile(r"(?m)^[ \t]*(```|~~~)[^\n/]*$")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[nt\"'\\])")


class Place(NamedTuple):
    line: int
    column: int

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}"


class ShellError(ValueError):
    """A fault in a shell, at a line and column that count from 1."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place, message)
        self.line, self.column = place

    def __str__(self) -> str:
        return f"At {self.args[0]}: {self.args[1]}"


@dataclass(frozen=True)
class Shell:
    name: str  # without its slash
    parameters: dict[str, Any]  # strings, numbers, booleans, lists, dicts and further shells
    place: Place = field(default=Place(1, 1), compare=False, repr=False)


@seldom_collected()
def parse_shell(text: str) -> Shell:
    """A shell, bare or marked as code in Markdown. Several in a row become the rules of a /token.master."""
    if not isinstance(text, str):
        raise TypeError(f"Expected the text of a shell, such as '/history.assess{{}}', but got {text!r:.60}.")
    text = _FENCE.sub("", text.removeprefix("\ufeff"))
    parser: Any = _parser().parse_interactive(text)
    depth = 0
    try:
        for token in parser.iter_parse():
            depth += (token in ("{", "[")) - (token in ("}", "]"))
            if depth > MAX_DEPTH:
                raise ShellError(_place(token), f"the nesting is too deep: the limit is {MAX_DEPTH} levels.")
        shells = parser.feed_eof()
    except (UnexpectedCharacters, UnexpectedToken) as error:
        fault = _explain(error, text, parser.accepts())
    else:
        return shells[0] if len(shells) == 1 else Shell("token.master", {"rules": shells})
    raise fault  # out here, or it would hold Lark's error, and so a parser, which cannot be pickled


def _explain(error: Any, text: str, accepted: set[str]) -> ShellError:
    """The parser's complaint in plain words: where, what it expected, and what it found."""
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(text.rstrip()) if ended else error.pos_in_stream
    rest = text[at:].partition("\n")[0].strip()
    found = "the end of the text" if ended else repr(rest[:24]) if rest else "the end of the line"
    if rest[:1] in ('"', "'", "“") and isinstance(error, UnexpectedCharacters):
        found += ", a string with no closing quote"
    names = {WORDS.get(name) or repr(_parser().get_terminal(name).pattern.value) for name in accepted}
    *others, last = sorted(names)
    expected = f"{', '.join(others)} or {last}" if others else last
    place = Place(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at))
    hint = " Write true and false in lower case." * bool(re.match("(?i)true|false", rest))
    return ShellError(place, f"expected {expected}, but found {found}.{hint}")


@v_args(inline=True)
class _Build(Transformer[Token, Any]):
    """Lark calls the method of each rule as soon as it has read that rule."""

    def start(self, *shells: Shell) -> Any:
        return [*shells]

    list = start

    def shell(self, operation: Token, *entries: Any) -> Shell:
        """Shells that stand inside it with no name are its `rules`."""
        pairs = [entry for entry in entries if not isinstance(entry, Shell)]
        if rules := [entry for entry in entries if isinstance(entry, Shell)]:
            pairs.insert(0, (operation.update("KEY", "rules"), rules))
        return Shell(operation[1:], self.map(*pairs), _place(operation))

    def pair(self, key: Token, value: Any) -> tuple[Token, Any]:
        return key, value

    def map(self, *pairs: tuple[Token, Any]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if (name := self.string(key) if key.type == "STRING" else str(key)) in found:
                raise ShellError(_place(key), f"expected a new name, but {name!r} is given twice.")
            found[name] = value
        return found

    def string(self, quoted: Token) -> str:
        def unescape(match: re.Match[str]) -> str:
            code = match[1]
            return chr(int(code[1:], 16)) if code[0] == "u" else {"n": "\n", "t": "\t"}.get(code, code)

        return _ESCAPE.sub(unescape, quoted[1:-1])

    def number(self, digits: Token) -> float:
        return int(digits) if re.fullmatch(r"[-+]?\d{1,100}", digits) else float(digits)

    def boolean(self, word: Token) -> bool:
        return str(word) == "true"


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=_Build())


def _place(token: Token) -> Place:
    return Place(token.line or 1, token.column or 1)
