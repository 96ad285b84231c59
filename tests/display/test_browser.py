"""The lessons in real JupyterLab and Chromium."""

import re
from collections import Counter

import pytest
from jupyter_browser import (
    browse,
    command,
    run_lesson,
    serve,
    set_theme,
    settle,
    show_lab,
    slider,
    wait_for_kernel,
)
from playwright.sync_api import expect

import ctxkit as ck
from ctxkit.paths import LESSONS


@pytest.fixture(scope="module")
def page(chromium, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lessons")) as address, browse(address) as page:
        yield page


@pytest.fixture(scope="module")
def tour(page):
    """The cell of the tour's main lab. `ctxkit lab` has opened the lesson by itself."""
    assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00-tour.ipynb"
    return run_lesson(page)[0]


def settings(lab):
    readouts = lab.locator(".widget-readout").all_inner_texts()
    return dict(zip(["size", "overlap", "every"], map(int, readouts), strict=True))


def assert_plotted(lab, run):
    """The total, each call's stack and the kept facts, as plotly holds them, are those of `run`."""
    plot = lab.locator(".ctxkit-plot:visible")
    expect(plot).to_contain_text(f"{run.tokens:,}")
    expect(lab.get_by_role("status")).to_contain_text(f"{run.survival:.0%} of facts kept")
    traces = plot.evaluate("plot => plot.data")
    parts = [t for t in traces if t["xaxis"] == "x" and t["name"] in ("system", "summary, memory", "input")]
    stacks = sum((Counter(dict(zip(t["x"], t["y"], strict=True))) for t in parts), Counter())
    assert stacks == {n: call.tokens_in for n, call in enumerate(run.calls, 1)}
    marks = [(y, t["name"]) for t in traces if "customdata" in t for y in t["y"]]
    last_row = sorted(marks)[-len(run.verdicts) :]
    assert sorted(fate for _, fate in last_row) == sorted(run.fates.fate)


def test_each_slider_plots_what_run_gives_also_after_a_reload(page, tour, inbox):
    lab = show_lab(page, tour)
    assert_plotted(lab, ck.run(ck.rolling_summary, inbox, **settings(lab)))
    for label, knob in ("Window size", "size"), ("Overlap", "overlap"), ("Summarize every", "every"):
        expected = settings(lab)
        expected[knob] += 2
        for _ in range(2):
            slider(lab, label).press("ArrowRight")
        assert_plotted(lab, ck.run(ck.rolling_summary, inbox, **expected))
        assert settings(lab) == expected

    command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    lab = show_lab(page, tour)
    assert settings(lab) == expected
    assert_plotted(lab, ck.run(ck.rolling_summary, inbox, **expected))
    slider(lab, "Window size").press("ArrowRight")
    assert_plotted(lab, ck.run(ck.rolling_summary, inbox, **expected | {"size": expected["size"] + 1}))


def test_overlap_stops_under_the_size(page, tour):
    lab = show_lab(page, tour)
    slider(lab, "Overlap").press("End")
    slider(lab, "Window size").press("Home")
    size = settings(lab)["size"]
    expect(lab.locator(".ctxkit-code")).to_contain_text(f"size={size}, overlap={size - 1}")
    slider(lab, "Overlap").press("End")
    assert settings(lab)["overlap"] == size - 1


def test_a_click_on_a_mark_tells_the_facts_story(page, tour):
    lab = show_lab(page, tour)
    lab.locator(".scatterlayer .point").last.click(force=True)
    expect(lab).to_contain_text("Source: ")
    expect(lab).to_contain_text("the prompt")


def test_the_plot_follows_the_theme_and_the_width(page, tour):
    lab = show_lab(page, tour)
    set_theme(page, "Dark")
    expect(lab.locator(".legendtext").first).to_have_css("fill", "rgb(255, 255, 255)")
    page.set_viewport_size({"width": 800, "height": 1100})
    plot = lab.locator(".ctxkit-plot:visible").element_handle()
    page.wait_for_function(
        "plot => plot.layout.width === plot.clientWidth && plot.clientWidth < 800", arg=plot
    )


DRAWN = """lab => lab.lastElementChild.innerHTML.replace(/<svg.*?<\\/svg>/gs, "")
    + JSON.stringify([...lab.querySelectorAll(".js-plotly-plot")].map(plot => plot.data))"""


def use_the_controls(lab):
    """From the keyboard: every slider to an end, and every other control to something else."""
    controls = lab.locator(".ctxkit-controls").first
    for handle in controls.locator(".noUi-handle").all():
        at_start = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
        handle.press("End" if at_start else "Home")
    for box in controls.locator("input[type=checkbox]").all():
        box.press("Space")
    for menu in controls.locator("select").all():
        chosen = menu.input_value()
        menu.press("ArrowDown")
        assert menu.input_value() != chosen
    for text in controls.locator("textarea").all():
        text.fill(re.sub(r"interval=\d+|\d{4}", lambda found: f"{found[0]}0", text.input_value()))
    for button in lab.locator("button.mod-primary").all():
        button.press("Enter")


@pytest.mark.parametrize("lesson", sorted(path.name for path in LESSONS.glob("*.ipynb")))
def test_every_lab_of_every_lesson_answers_the_keyboard(page, lesson):
    page.set_viewport_size({"width": 1280, "height": 1100})
    cells = run_lesson(page, lesson)
    assert cells
    for cell in cells:
        lab = show_lab(page, cell)
        before = lab.evaluate(DRAWN)
        use_the_controls(lab)
        page.wait_for_function(
            f"([lab, before]) => ({DRAWN})(lab) !== before", arg=[lab.element_handle(), before]
        )
        settle(page, lab)
        expect(lab.get_by_role("alert")).to_have_count(0)
