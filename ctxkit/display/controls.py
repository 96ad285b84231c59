"""From a function's parameters, and the ranges given for them, to labelled sliders."""

import inspect
from typing import Any, Literal, get_args, get_origin

import ipywidgets as widgets

from ctxkit.knobs import bounds, knob_of


def natural_range(parameter: inspect.Parameter) -> Any:
    """The range of a knob that was given none: from its annotation, or else around its default."""
    default = parameter.default
    if knob := knob_of(parameter):
        return (knob.low, knob.high, knob.step) if knob.step else (knob.low, knob.high)
    if get_origin(parameter.annotation) is Literal:
        return list(get_args(parameter.annotation))
    if isinstance(default, bool):
        return [False, True]
    if isinstance(default, int):
        return (min(default, 1), max(10, 4 * default))
    if isinstance(default, float):
        return (min(default, 0.0), 1.0 if default <= 1 else 4 * default)
    return None


def is_range(value: Any) -> bool:
    return isinstance(value, tuple | list | range | widgets.Widget)


def control(name: str, span: Any, start: Any, parameter: inspect.Parameter | None) -> Any:
    if isinstance(span, widgets.Widget):  # the caller's own, such as a text box
        return span
    knob = knob_of(parameter)
    plain = "Window limit (tokens)" if name == "limit" else name.replace("_", " ").capitalize()
    common = {"description": knob.label if knob else plain, "tooltip": name, "layout": {"width": "auto"}}
    if not isinstance(span, tuple):
        choices = list(span)
        if not choices:
            raise ValueError(f"{name}=[] has no choices: give a list of values, or (low, high).")
        numeric = all(isinstance(choice, int | float) for choice in choices)
        if start not in choices:
            near = numeric and isinstance(start, int | float)
            start = min(choices, key=lambda choice: abs(choice - start)) if near else choices[0]
        if len(choices) == 2 and all(isinstance(choice, bool) for choice in choices):
            return widgets.Checkbox(value=start, **common)
        if not numeric or len(choices) == 1:
            return widgets.Dropdown(options=[(str(c) or "(none)", c) for c in choices], value=start, **common)
        options = [(f"{choice:,}", choice) for choice in choices]
        return widgets.SelectionSlider(options=options, value=start, **common).add_class("ctxkit-choices")

    low, high, step = bounds(name, span)
    start = min(max(start, low), high) if isinstance(start, int | float) else high
    if all(isinstance(end, int) for end in span):
        return widgets.IntSlider(start, low, high, step or 1, readout_format=",d", **common)
    return widgets.FloatSlider(start, min=low, max=high, step=step or (high - low) / 20, **common)


def ways(widget: Any) -> list[list[Any]]:
    """The values above a control's own, and those below it, each nearest first."""
    if isinstance(widget, widgets.IntSlider | widgets.FloatSlider):
        steps = range(min(1_000, round((widget.max - widget.min) / widget.step) + 1))
        values = [round(widget.min + n * widget.step, 10) for n in steps]
        at = round((widget.value - widget.min) / widget.step)
    elif isinstance(widget, widgets.SelectionSlider | widgets.Dropdown):
        values, at = [value for _, value in widget.options], widget.index
    else:
        values, at = ([False, True], widget.value) if isinstance(widget, widgets.Checkbox) else ([], 0)
    return [values[at + 1 :], values[:at][::-1]]


def keep_overlap_under_size(controls: dict[str, Any], values: dict[str, Any]) -> None:
    """Tie the two sliders' ends together. `values` has the one that is fixed, if one is."""
    size, overlap = controls.get("size"), controls.get("overlap")
    fixed = None if overlap else values.get("overlap")
    least = overlap.min if isinstance(overlap, widgets.IntSlider) else fixed
    most = size.max if isinstance(size, widgets.IntSlider) else size.value if size else values.get("size")
    if not isinstance(least, int) or not isinstance(most, int):
        return
    if least >= most:
        raise ValueError(f"overlap={least} is out of range: it must be less than size={most}.")
    if isinstance(size, widgets.IntSlider):
        size.min = max(size.min, least + 1)
    if isinstance(overlap, widgets.IntSlider):
        widest = overlap.max

        def narrow(_: object = None) -> None:
            room = max(least, min(widest, (size.value if size else most) - 1))
            overlap.max = room - (room - least) % overlap.step

        narrow()
        if size:
            size.observe(narrow, "value")
