"""`explore`: the slider lab for one strategy or several."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any

import ipywidgets as widgets

from ctxkit.display.ahead import Ahead, cells_run, is_built_in, neighbours
from ctxkit.display.estimate import estimate
from ctxkit.display.fact_map import in_order, views
from ctxkit.display.figure import figure
from ctxkit.display.findings import findings
from ctxkit.display.lab import Lab
from ctxkit.display.markup import Html
from ctxkit.display.plot_widget import Plot
from ctxkit.display.story import story
from ctxkit.display.style import Figure
from ctxkit.experiments.code_line import code_line
from ctxkit.knobs import parameters
from ctxkit.model import Model
from ctxkit.models.live import OpenAIModel
from ctxkit.models.spending import Held, hold
from ctxkit.runs import RUN_OPTIONS, Run, Strategy, as_scenario, by_name, knobs_of, require_knob, run, takes
from ctxkit.scenarios import Scenario


def explore(
    strategy: Strategy | Sequence[Strategy] | Mapping[str, Strategy],
    scenario: Scenario | str,
    model: Model | None = None,
    *,
    start: dict[str, Any] | None = None,
    also: Callable[[Run], Any] | None = None,
    button: str = "",
    **ranges: Any,
) -> "Explorer":
    """Sliders and live plots for a strategy, or for a list or dict of them side by side.

    A range is (low, high), (low, high, step) or a list of choices; any other value is fixed. With no ranges,
    every knob gets a slider. `start` sets where sliders begin, and `also(run)` adds a figure, table or text.
    With a `button` label, and always with a live model, the lab runs only when its button is pressed.
    """
    strategies = by_name(strategy)
    for knob in ranges.keys() - RUN_OPTIONS:
        require_knob(list(strategies.values()), knob)
    if isinstance(model, OpenAIModel):
        button = button or f"Run on {model.name}"
    return Explorer(strategies, as_scenario(scenario), model, ranges, start, also, button)


class Explorer(Lab):
    """`runs` holds the runs that are on show."""

    def __init__(
        self,
        strategies: dict[str, Strategy],
        scenario: Scenario,
        model: Model | None,
        ranges: dict[str, Any],
        start: dict[str, Any] | None,
        also: Callable[[Run], Any] | None,
        button: str,
    ) -> None:
        self.strategies, self.scenario, self.model, self.also = strategies, scenario, model, also
        self.runs: dict[str, Run] = {}
        self._ahead = Ahead(self._draw)
        self._recent = lru_cache(2 * len(strategies))(lambda _, each, /, **own: run(each, scenario, **own))
        self._before: dict[str, Any] = {}
        self.plot = Plot()
        self.story = widgets.HTML()
        questions = [
            ("Click a mark above, or choose here", None),
            *((f.question, f) for f in in_order(scenario)),
        ]
        self.fact = widgets.Dropdown(options=questions, index=0, description="Fact")
        self.where = widgets.Dropdown(description="in")
        self.picker = widgets.Box([self.fact, self.where]).add_class("ctxkit-controls")
        self.plot.observe(self._on_click, "clicked")
        self.fact.observe(self._tell, "value")
        self.where.observe(self._tell, "index")

        knobs = {
            name: parameters(each)[name] for each in reversed(strategies.values()) for name in knobs_of(each)
        }
        knobs.pop("state", None)
        super().__init__(self._view, knobs, ranges, {"limit": scenario.limit} | (start or {}), button)

    def preview(self) -> str:
        """With a live model: what the button would cost, from a dry run on the offline model."""
        if not isinstance(self.model, OpenAIModel):
            return super().preview()
        try:
            with hold():
                dry = [run(s, self.scenario, **_own(s, self.settings)) for s in self.strategies.values()]
            return estimate(dry, self.model)
        except Held:
            return "There is no estimate, since the strategy calls a live model of its own."
        except Exception as error:
            return f"There is no estimate, since a dry run failed: {error}"

    def _draw(self, settings: dict[str, Any]) -> tuple[dict[str, Run], Figure]:
        runs = {
            name: self._run(strategy, **_own(strategy, settings))
            for name, strategy in self.strategies.items()
        }
        return runs, figure(runs)

    def _run(self, strategy: Strategy, /, **settings: Any) -> Run:
        """Of strategies side by side, a built-in one that the slider does not touch is not run again."""
        if self._repeatable(strategy, *settings.values()):
            return self._recent(cells_run(), strategy, **settings)
        return run(strategy, self.scenario, self.model, **settings)

    def _repeatable(self, *values: Any) -> bool:
        return not self.runner and all(map(is_built_in, [self.model, *values]))

    def _view(self, **settings: Any) -> list[Any]:
        if self._repeatable(*self.strategies.values(), *settings.values()):
            self.runs, self.plot.figure = self._ahead.get(settings)
            self._ahead.expect([settings, *neighbours(self.controls, settings, self._before)])
            self._before = settings
        else:
            self.runs, self.plot.figure = self._draw(settings)
        lines = [code_line(s, self.scenario, self.model, _own(s, settings)) for s in self.strategies.values()]

        titles = tuple(title for title, _, _ in views(self.runs))
        if titles != self.where.options:
            self.where.options = titles
            self.where.index = len(titles) - 1
            self.where.layout.display = None if len(titles) > 1 else "none"
        self._tell()
        extras = [self.also(one) for one in self.runs.values()] if self.also else []
        code = Html(f"<pre class='ctxkit-code' title='Click to select'>{escape(chr(10).join(lines))}</pre>")
        return [findings(self.runs), self.plot, *extras, self.picker, self.story, code]

    def _on_click(self, change: Any) -> None:
        self.where.index, self.fact.index = change.new[0], change.new[1] + 1

    def _tell(self, _: object = None) -> None:
        """A fact is explained only once it is picked."""
        if self.fact.value is None or self.where.index is None:
            self.story.value = ""
            return
        _, one, verdicts = views(self.runs)[self.where.index]
        verdict = next((verdict for verdict in verdicts if verdict.fact == self.fact.value), None)
        self.story.value = story(one, verdict) if verdict else "<p>This had not been said by then.</p>"


def _own(strategy: Strategy, settings: dict[str, Any]) -> dict[str, Any]:
    return {knob: value for knob, value in settings.items() if knob in RUN_OPTIONS or takes(strategy, knob)}
