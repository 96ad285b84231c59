"""Drive real JupyterLab in Chromium, for the browser tests, the pictures and the slider benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PATIENCE = 60_000  # milliseconds; a shared CI machine can be slow
expect.set_options(timeout=PATIENCE)


@contextmanager
def serve(folder, ctxkit=None):
    """Run `ctxkit lab` on a folder, with settings of its own. Gives the address that it would open."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(8)
    options = [
        *(
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            f"--IdentityProvider.token={token}",
        ),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
    ]
    with tempfile.TemporaryDirectory() as home:
        notifications = Path(
            home, "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
        )
        notifications.parent.mkdir(parents=True)
        notifications.write_text('{"fetchNews": "false"}')
        env = os.environ | dict.fromkeys(
            ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"], home
        )
        command = [ctxkit or Path(sys.executable).with_name("ctxkit"), "lab", "--dir", folder, *options]
        with open(Path(home, "log"), "w+") as log:
            server = subprocess.Popen(command, env=env, cwd=home, stdout=log, stderr=log)
            try:
                _wait_for(f"http://127.0.0.1:{port}/api", server, Path(log.name))
                yield f"http://127.0.0.1:{port}/?token={token}"
            finally:
                server.terminate()
                server.wait()


def _wait_for(url, server, log):
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return urllib.request.urlopen(url).close()
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


@contextmanager
def browse(address, width=1280, height=1100):
    """A page at the address, once JupyterLab has loaded."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        wait_for_kernel(page)
        if page.evaluate("!jupyterapp.shell.leftCollapsed"):
            command(page, "application:toggle-left-area")
        yield page
        browser.close()


def command(page, name, **args):
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, args])


def wait_for_kernel(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'")


def run_lesson(page, name=None):
    """Run all cells of a lesson, or of the one that is open. Gives the cell number of each lab."""
    if name:
        page.evaluate("""async () => {
            const old = jupyterapp.shell.currentWidget;
            await old.sessionContext.shutdown();
            old.context.model.dirty = false;
            old.dispose();
        }""")
        command(page, "docmanager:open", path=name)
        wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    outputs = page.evaluate(
        "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.outputs ?? [])"
    )
    errors = [output for cell in outputs for output in cell if output["output_type"] == "error"]
    assert not errors, errors
    return [n for n, cell in enumerate(outputs) if "A ctxkit lab" in str(cell)]


def show_lab(page, cell):
    """Scroll to the lab in a cell, and wait until its plots are drawn."""
    page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n, 'start')", cell)
    lab = page.locator(f".jp-Notebook:visible [data-windowed-list-index='{cell}'] .ctxkit-lab")
    lab.wait_for()
    lab.evaluate("lab => lab.scrollIntoView({block: 'start'})")
    for plot in lab.locator(".ctxkit-plot:visible").all():
        plot.locator(".main-svg").first.wait_for()
    return lab


def settle(page, lab):
    """Wait until the kernel has dealt with what was done to a lab, and the result is drawn."""
    page.wait_for_timeout(200)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestKernelInfo()")
    wait_for_kernel(page)
    expect(lab.get_by_role("button", name="Stop")).to_have_count(0)
    page.wait_for_timeout(300)


def slider(lab, label):
    return lab.locator(".widget-slider", has_text=label).locator(".noUi-handle")


def set_theme(page, theme):
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
