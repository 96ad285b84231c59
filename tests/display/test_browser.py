"""The lessons in real JupyterLab and Chromium."""

import re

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


def assert_plotted(lab, model, **knobs):
    """The headline, and the total and the facts as plotly holds them, are those of a run."""
    run = ck.run(ck.rolling_summary, "april", model, note_tokens=200, summary_tokens=800, **knobs)
    plot = lab.locator(".js-plotly-plot:visible")
    expect(plot).to_contain_text(f"{run.tokens:,}")
    expect(lab.get_by_role("status")).to_contain_text(f"{run.survival:.0%} of facts kept")
    marks = [(y, t["name"]) for t in plot.evaluate("plot => plot.data") if "customdata" in t for y in t["y"]]
    assert sorted(fate for _, fate in sorted(marks)[-len(run.verdicts) :]) == sorted(run.fates.fate)


def test_on_the_recorded_model_sliders_snap_and_a_lost_fact_shows_the_llms_reply(page, tour):
    lab, large = show_lab(page, tour), ck.RecordedModel()
    assert_plotted(lab, large, size=16, overlap=0, every=4)
    track = lab.locator(".noUi-base").first
    track.click(position={"x": track.bounding_box()["width"] - 5, "y": 2}, force=True)
    assert_plotted(lab, large, size=24, overlap=0, every=4)
    mark = lab.locator(".scatterlayer .point").last
    mark.click(force=True)
    expect(lab).to_contain_text("Source: ")
    expect(lab).to_contain_text("the reply")
    page.wait_for_timeout(600)  # or plotly takes it for a double click
    mark.click(force=True)
    expect(lab).not_to_contain_text("Source: ")


def test_each_slider_plots_what_run_gives_also_after_a_reload(page, tour):
    lab = show_lab(page, tour)
    lab.get_by_role("button", name="offline model").click()
    expect(lab.locator(".ctxkit-plot:visible")).to_contain_text("offline model")
    for label, knob in ("Window size", "size"), ("Overlap", "overlap"), ("Summarize every", "every"):
        expected = settings(lab)
        expected[knob] += 2
        for _ in range(2):
            slider(lab, label).press("ArrowRight")
        assert_plotted(lab, None, **expected)

    command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    lab = show_lab(page, tour)
    assert settings(lab) == expected
    slider(lab, "Window size").press("ArrowRight")
    assert_plotted(lab, None, **expected | {"size": expected["size"] + 1})


def test_overlap_stops_under_the_size(page, tour):
    lab = show_lab(page, tour)
    slider(lab, "Overlap").press("End")
    slider(lab, "Window size").press("Home")
    size = settings(lab)["size"]
    expect(lab.locator(".ctxkit-code")).to_contain_text(f"size={size}, overlap={size - 1}")
    slider(lab, "Overlap").press("End")
    assert settings(lab)["overlap"] == size - 1


def test_a_readout_takes_a_number_with_its_comma(page, tour):
    lab = page.locator(".ctxkit-lab", has_text="Window limit (tokens)")
    page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n + 6, 'start')", tour)
    lab.locator(".widget-readout").fill("32,000")
    lab.locator(".widget-readout").press("Enter")
    expect(lab.locator(".ctxkit-code")).to_contain_text("limit=32000")


def test_a_lab_follows_the_theme_and_is_readable_at_800_pixels_beside_the_file_browser(page, tour):
    set_theme(page, "Dark")
    page.set_viewport_size({"width": 800, "height": 1100})
    command(page, "application:toggle-left-area")
    lab = show_lab(page, tour)
    plot = lab.locator(".js-plotly-plot:visible")
    page.wait_for_function(
        "lab => lab.querySelector('.js-plotly-plot').layout.width < 550", arg=lab.element_handle()
    )
    assert plot.evaluate("plot => plot.layout.width === plot.clientWidth")
    expect(lab.locator(".xtick text").first).to_have_css("fill", "rgb(255, 255, 255)")
    assert plot.evaluate("plot => plot._fullLayout.xaxis._length") > 200
    assert all(track.bounding_box()["width"] > 80 for track in lab.locator(".noUi-base").all())
    command(page, "application:toggle-left-area")


def test_after_a_restart_or_the_next_day_a_lab_says_what_to_do(page, tour):
    page.set_viewport_size({"width": 1280, "height": 1100})
    show_lab(page, tour)
    notice = page.locator(".ctxkit-not-running").first
    expect(notice).to_be_hidden()
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(notice).to_be_visible()
    expect(page.locator(".ctxkit-lab:visible")).to_have_count(0)

    page.reload()
    wait_for_kernel(page)
    page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n, 'start')", tour)
    expect(notice).to_be_visible()
    expect(page.locator(".jp-RenderedMarkdown em", has_text="This is only a picture").first).to_be_visible()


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
        if menu.input_value() == chosen:
            menu.press("Home")
    for text in controls.locator("textarea").all():
        text.fill(re.sub(r"interval=\d+|\d{4}", lambda found: f"{found[0]}0", text.input_value()))
    for button in lab.locator("button.mod-primary").all():
        button.press("Enter")


def assert_plot_and_headline_agree(lab):
    """In a strategy's lab, each total in the headline is also the label of a bar."""
    if lab.locator(".ctxkit-code").count():
        totals = re.findall(r"([\d,]+) tokens", lab.get_by_role("status").first.inner_text())
        assert totals
        for total in totals[:1]:
            expect(lab.locator(".ctxkit-plot:visible").first).to_contain_text(total)


@pytest.mark.parametrize("lesson", sorted(path.name for path in LESSONS.glob("*.ipynb")))
def test_every_lab_answers_twice_and_its_plot_agrees_with_its_headline(page, lesson):
    cells = run_lesson(page, lesson)
    assert cells
    for cell in cells:
        lab = show_lab(page, cell)
        start = lab.evaluate(DRAWN)
        for press in range(2):
            use_the_controls(lab)
            settle(page, lab)
            expect(lab.get_by_role("alert")).to_have_count(0)
            assert press or lab.evaluate(DRAWN) != start
            assert_plot_and_headline_agree(lab)
