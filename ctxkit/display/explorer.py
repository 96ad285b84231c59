"""`explore`: the slider lab for one strategy or several."""

import inspect
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

import ctxkit as ck
from ctxkit.display.ahead import Ahead, Move, Task, is_harmless
from ctxkit.display.controls import is_range, ways
from ctxkit.display.fact_map import in_order, views
from ctxkit.display.figure import figure
from ctxkit.display.lab import Lab
from ctxkit.display.markup import Html
from ctxkit.display.plot_widget import Plot
from ctxkit.display.words import estimate, findings, story
from ctxkit.experiments.code_line import code_line
from ctxkit.jobs import Held, Job, checkpoint, working
from ctxkit.knobs import parameters
from ctxkit.model import Model, require_model
from ctxkit.models.recorded import NotRecorded, RecordedModel
from ctxkit.runs import Run, Strategy, as_scenario, by_name, knobs_of, name_of, own_settings, require_knobs

NOT_RECORDED = "These prompts were never recorded, so the lab has switched to the offline model."


def explore(
    strategy: Strategy | Sequence[Strategy] | Mapping[str, Strategy],
    scenario: ck.Scenario | str,
    model: Model | list[Model] | None = None,
    *,
    start: dict[str, Any] | None = None,
    also: Callable[[Run], Any] | None = None,
    button: str = "",
    **ranges: Any,
) -> Explorer:
    """Sliders and live plots for a strategy, or for a list or dict of them side by side.

    A range is (low, high), (low, high, step) or a list of choices; any other value is fixed. With no ranges,
    every knob gets a slider. `start` sets where sliders begin, and `also(run)` adds a figure, table or text.
    A list of models gives a switch, and on a recorded one the sliders snap to its recorded settings.
    With a `button` label, and always with a live model, the lab runs only when its button is pressed.
    """
    strategies, models = by_name(strategy), model if isinstance(model, list) else [model]
    require_knobs(list(strategies.values()), ranges)
    for each in filter(None, models):
        require_model("model", each)
        button = button or (f"Run on {each.name}" if isinstance(each, ck.OpenAIModel) else "")
    return Explorer(strategies, as_scenario(scenario), models, ranges, start, also, button)


class Explorer(Lab):
    """`runs` holds the runs that are on show, and `switch` chooses among the models."""

    def __init__(
        self,
        strategies: dict[str, Strategy],
        scenario: ck.Scenario,
        models: Sequence[Model | None],
        ranges: dict[str, Any],
        start: dict[str, Any] | None,
        also: Callable[[Run], Any] | None,
        button: str,
    ) -> None:
        self.strategies, self.scenario, self.models, self.also = strategies, scenario, models, also
        self.runs: dict[str, Run] = {}
        self._ahead = Ahead()
        self._before: dict[str, Any] = {}
        names = [((model or ck.OfflineModel).name, n) for n, model in enumerate(models)]
        self.switch = widgets.ToggleButtons(options=names)
        self.notice, self.plot, self.story = widgets.HTML(), Plot(), widgets.HTML()
        facts = [(fact.question, fact) for fact in in_order(scenario)]
        self.fact = widgets.Dropdown(options=[("Click a mark, or choose", ""), *facts], description="Fact")
        self.where = widgets.Dropdown(description="in")
        self.picker = widgets.Box([self.fact, self.where]).add_class("ctxkit-controls")
        self.switch.observe(self._on_switch, "value")
        self.plot.observe(self._on_click, "clicked")
        self.plot.on_msg(self._on_sight)
        self.fact.observe(self._tell, "value")
        self.where.observe(self._tell, "index")

        knobs = dict(ChainMap(*map(_labelled, strategies.values())))
        knobs.pop("state", None)
        window = {"limit": scenario.limit}
        if "budget" in knobs and knobs["budget"].default is None:  # which stands for all the room there is
            room = ck.OfflineModel().fork(scenario.limit).room(scenario.question) // 100 * 100
            window["budget"] = scenario.limit if scenario.is_chat else room
        super().__init__(self._view, knobs, ranges, window | (start or {}), button)
        if len(models) > 1:
            self.children = [self.switch.add_class("ctxkit-switch"), self.notice, *self.children]

    @property
    def model(self) -> Model | None:
        return self.models[int(self.switch.value)]

    def set_controls(self, ranges: dict[str, Any], start: dict[str, Any]) -> None:
        """On a recorded model, each range becomes the list of its recorded values."""
        if isinstance(self.model, RecordedModel):
            fixed = {name: value for name, value in ranges.items() if not is_range(value)}
            for strategy in self.strategies.values():
                free = own_settings(strategy, ranges).keys() - fixed.keys()
                ranges = ranges | self.model.choices(strategy, self.scenario, free, fixed)
        super().set_controls(ranges, start)

    def preview(self) -> str:
        """With a live model: what the button would cost, from a dry run on the offline model."""
        if not isinstance(self.model, ck.OpenAIModel):
            return super().preview()
        try:
            with working(Job(may_spend=False)):
                return estimate([make() for _, make in self._tasks(self.settings, None)], self.model)
        except Held:
            return "There is no estimate, since the strategy calls a live model of its own."
        except Exception as error:
            return f"There is no estimate, since a dry run failed: {error}"

    def _tasks(self, settings: dict[str, Any], model: Model | None) -> Iterator[Task]:
        for name, strategy in self.strategies.items():
            own = own_settings(strategy, settings)
            yield repr((name, id(model), own)), partial(ck.run, strategy, self.scenario, model, **own)

    def _view(self, **settings: Any) -> list[Any]:
        try:
            runs = dict(zip(self.strategies, self._make_runs(settings), strict=True))
        except NotRecorded:  # as after a learner has changed the strategy
            offline = [n for n, model in enumerate(self.models) if isinstance(model, ck.OfflineModel)]
            if not offline:
                raise
            self.switch.value, self.notice.value = offline[0], f"<p>{NOT_RECORDED}</p>"
            return self._view(**self.settings)
        checkpoint()
        self.runs, self.plot.figure = runs, figure(runs)
        titles = tuple(title for title, _, _ in views(runs))
        if titles != self.where.options:
            self.where.options, self.where.index = titles, len(titles) - 1
            self.where.layout.display = None if len(titles) > 1 else "none"
        self._tell()
        extras = [self.also(one) for one in runs.values()] if self.also else []
        lines = [
            code_line(s, self.scenario, self.model, own_settings(s, settings))
            for s in self.strategies.values()
        ]
        code = Html(f"<pre class='ctxkit-code' title='Click to select'>{escape(chr(10).join(lines))}</pre>")
        return [findings(runs), self.plot, *extras, self.picker, self.story, code]

    def _make_runs(self, settings: dict[str, Any]) -> list[Run]:
        if not self._may_run_unasked(settings):
            return [make() for _, make in self._tasks(settings, self.model)]
        runs = [self._ahead.get(*task) for task in self._tasks(settings, self.model)]
        self._work_ahead(settings, moved=bool(self._before))
        return runs

    def _may_run_unasked(self, settings: dict[str, Any]) -> bool:
        used = [self.model, *self.strategies.values(), *settings.values()]
        return not self.runner and all(map(is_harmless, used))

    def _work_ahead(self, settings: dict[str, Any], moved: bool) -> None:
        moved_first = sorted(self.controls, key=lambda name: settings[name] == self._before.get(name))
        self._before, model = settings, self.model

        def moves(name: str, values: list[Any]) -> Iterator[Move]:
            return (list(self._tasks(settings | {name: value}, model)) for value in values)

        self._ahead.expect(
            [moves(name, values) for name in moved_first for values in ways(self.controls[name])],
            lambda likely: self.plot.expect(figure(dict(zip(self.strategies, likely, strict=True)))),
            moved,
        )

    def _on_sight(self, _: object, message: str, __: object) -> None:
        """After Run All, the later cells have emptied the cache."""
        if message == "in sight" and self._may_run_unasked(self.settings):
            self._work_ahead(self.settings, moved=False)

    def _on_switch(self, _: object) -> None:
        self.notice.value = ""
        self.set_controls(self.ranges, self.settings)

    def _on_click(self, change: Any) -> None:
        """A second click on a mark closes its story."""
        where, place, _ = change.new
        again = (self.where.index, self.fact.index) == (where, place + 1)
        self.where.index, self.fact.index = where, 0 if again else place + 1

    def _tell(self, _: object = None) -> None:
        """A fact is explained only once it is picked."""
        if not self.fact.index or self.where.index is None:
            self.story.value = ""
            return
        _, one, verdicts = views(self.runs)[self.where.index]
        verdict = next((verdict for verdict in verdicts if verdict.fact == self.fact.value), None)
        self.story.value = story(one, verdict) if verdict else "<p>This had not been said by then.</p>"


def _labelled(strategy: Strategy) -> dict[str, inspect.Parameter]:
    """A strategy's knobs. A built-in one that was pasted into a cell keeps its sliders' labels and ranges."""
    built_in = getattr(ck, name_of(strategy), None)
    usual = parameters(built_in) if inspect.isfunction(built_in) else {}
    own = knobs_of(strategy)
    bare = [name for name, knob in own.items() if name in usual and knob.annotation is knob.empty]
    return own | {name: own[name].replace(annotation=usual[name].annotation) for name in bare}
