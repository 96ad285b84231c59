"""Tool definitions as the model reads them: not as JSON, but as TypeScript in the system message.

The API does not document this. The layout here is the one that reproduces its recorded counts.
"""

import json
from collections.abc import Iterable
from typing import Any


def tools_text(tools: Iterable[Any]) -> str:
    functions = "".join(_function(tool) + "\n\n" for tool in tools)
    return f"namespace functions {{\n\n{functions}}} // namespace functions"


def definition(tool: Any) -> dict[str, Any]:
    """The part of a tool, a tool call or a tool choice that holds its name."""
    inner = (tool.get("function") or tool.get("custom") or tool) if isinstance(tool, dict) else None
    if not isinstance(inner, dict) or not isinstance(inner.get("name"), str):
        raise ValueError(f"Expected {{'type': 'function', 'function': {{'name': ...}}}}, got {tool!r:.80}.")
    return inner


def _function(tool: Any) -> str:
    function = definition(tool)
    schema = function.get("parameters") or function.get("input_schema") or {}
    arguments = f"_: {_object(schema)}" if schema.get("properties") else ""
    # A reference is written as its name, so what it refers to is listed once.
    shared = "".join(f"type {name} = {_type(each)};\n" for name, each in schema.get("$defs", {}).items())
    return f"{shared}{_comment(function)}type {function['name']} = ({arguments}) => any;"


def _comment(schema: Any) -> str:
    description = schema.get("description") if isinstance(schema, dict) else None
    return f"// {description}\n" if description else ""


def _object(schema: dict[str, Any]) -> str:
    required = schema.get("required") or ()
    fields = [
        f"{_comment(field)}{name}{'' if name in required else '?'}: {_type(field)}"
        for name, field in schema["properties"].items()
    ]
    if any(map(_comment, schema["properties"].values())):
        return "{\n" + ",\n".join(fields) + ",\n}"
    return "{ " + ", ".join(fields) + " }"  # with no comments, it goes on one line


def _type(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return " | ".join(_type(option) for option in options)
    kind = schema.get("type", "any")
    if isinstance(kind, list):
        return " | ".join(_type(schema | {"type": each}) for each in kind)
    if kind == "array":
        return _type(schema.get("items")) + "[]"
    if schema.get("properties"):
        return _object(schema)
    return "number" if kind == "integer" else str(kind)
