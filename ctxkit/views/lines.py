"""Runs as lines: two models across a knob, and a chat's bill as it mounts up."""

from collections.abc import Mapping
from itertools import accumulate, cycle
from typing import TYPE_CHECKING, Any

from ctxkit.display.style import BLUE, COLOURS, ORANGE, Canvas, Figure, as_plotly, axis, label, line
from ctxkit.experiments.costs import bill
from ctxkit.models.offline import OfflineModel
from ctxkit.models.recorded import RecordedModel
from ctxkit.runs import Run, Strategy, as_scenario, run
from ctxkit.scenarios import Scenario

if TYPE_CHECKING:
    import plotly.graph_objects as go


def both_models(strategy: Strategy, scenario: Scenario | str, knob: str, **fixed: Any) -> go.Figure:
    """The facts kept at each recorded value of one knob, by the large model and by the offline one."""
    large, scenario = RecordedModel("large"), as_scenario(scenario)
    if not (values := large.choices(strategy, scenario, {knob}, fixed).get(knob)):
        raise ValueError(f"{knob!r} was not recorded with these settings: see ctxkit.models.recorded.GRIDS.")
    traces = []
    for model, colour, dash in (large, ORANGE, "solid"), (OfflineModel(), BLUE, "dot"):
        kept = [run(strategy, scenario, model, **fixed, **{knob: value}).survival for value in values]
        texts = [f"{share:.0%}" for share in kept]
        look: Figure = {"mode": "lines+markers+text", "text": texts, "textposition": "top center"}
        traces.append(line(model.name, map(str, values), kept, colour, dash, **look))
    x_axis, y_axis = axis(label(knob), type="category"), axis(range=[0, 1.15], tickformat=".0%", dtick=0.25)
    return as_plotly(Canvas(50).chart("Facts kept", 200, x_axis, y_axis, traces).figure())


def show_bills(runs: Mapping[str, Run], model_name: str) -> list[str | Figure]:
    """For each run, its totals in words, and a line of the dollars spent by each turn."""
    words, traces = [], []
    for (name, one), colour in zip(runs.items(), cycle(COLOURS)):
        for caching, how, dash in (True, "with caching", "solid"), (False, "without", "dot"):
            charges = bill(one, model_name, caching)
            spent = accumulate(charge.dollars for charge in charges)
            traces.append(line(label(f"{name}, {how}"), [c.turn for c in charges], spent, colour, dash))
        cached, plain = (f"${trace['y'][-1]:.3f}" for trace in traces[-2:])
        kept = f"{one.survival:.0%} of facts kept"
        words.append(f"{name}: {cached} with caching, {plain} without; {kept}.")
    canvas = Canvas(60).chart("Dollars so far", 230, axis("turn"), axis(rangemode="tozero"), traces)
    return [*words, canvas.figure()]
