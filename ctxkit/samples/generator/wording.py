"""Load the wording files and fill in their templates.

A file maps slot names to recipes. A recipe is a template, a list of templates to pick from, or a draw
such as "=money 20 90". In a template `<this|that>` is a choice, `{name}` is another slot, and `{Name}` is
that slot with a capital. A slot is filled once per email, so subject and body agree.
"""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import cache
from itertools import product
from random import Random
from typing import Any

import yaml

from ctxkit.paths import DATA
from ctxkit.samples.generator.values import DRAWS, Value, spell_amount, spell_date

Recipe = Callable[["Slots"], Value]

_CHOICE = re.compile(r"<([^<>|]*\|[^<>]*)>")


class Slots(dict[str, str]):
    """The slots of one email. Each is filled on first use, so `name in slots` means "was stated"."""

    __slots__ = ("amount_style", "date_style", "day", "raw", "recipes", "rng")

    def __init__(
        self, rng: Random, day: date, recipes: Mapping[str, Recipe], date_style: str, amount_style: str
    ) -> None:
        self.rng, self.day, self.recipes = rng, day, recipes
        self.date_style, self.amount_style = date_style, amount_style
        self.raw: dict[str, Value] = {}  # amounts and dates before they are spelled

    def __missing__(self, name: str) -> str:
        if name in self.raw:
            value = self.raw[name]
        elif name[0].isupper():
            text = self[name.lower()]
            return text[:1].upper() + text[1:]
        else:
            value = self.recipes[name](self)
        if not isinstance(value, str):
            self.raw[name] = value
            if isinstance(value, date):
                value = spell_date(value, self.date_style)
            else:
                value = spell_amount(value, self.amount_style)
        self[name] = value
        return value


@cache
def load(name: str) -> Any:
    text = (DATA / "wording" / f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def compile_recipes(*tables: Mapping[str, str | list[str]]) -> dict[str, Recipe]:
    """Compile tables of recipes into one. Later tables win."""
    return {name: compile_recipe(source) for table in tables for name, source in table.items()}


def compile_recipe(source: str | list[str]) -> Recipe:
    if isinstance(source, str) and source.startswith("="):
        kind, *bounds = source[1:].split()
        draw, (low, high) = DRAWS[kind], map(int, bounds)
        return lambda slots: draw(slots.rng, slots.day, low, high)
    templates = [_variants(template) for template in ([source] if isinstance(source, str) else source)]
    count = len(templates)

    def fill(slots: Slots) -> str:
        roll = slots.rng.random() * count  # the whole part picks a template, the fraction a variant
        variants = templates[int(roll)]
        return variants[int(roll % 1 * len(variants))].format_map(slots)

    return fill


@cache
def _variants(template: str) -> tuple[str, ...]:
    """Every way to make the template's choices, so that filling it is a single format call."""
    pieces = _CHOICE.split(template)
    options = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(pieces)]
    return tuple(map("".join, product(*options)))
