// The browser's half of plot_widget.py.

// All plots on a page share one copy of plotly.js, which the kernel sends compressed.
const shared = (globalThis.ctxkitPlotly ??= { ...Promise.withResolvers(), askedAt: -Infinity });

async function install(bytes) {
  const source = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = { exports: {} };
  new Function("module", "exports", "define", await new Response(source).text())(module, module.exports);
  shared.resolve((shared.Plotly = module.exports));
}

// JupyterLab would take the up and down keys from a lab's menus, to move between cells.
shared.freeKeys ??= ({ target }) => {
  if (target.matches(".ctxkit-lab select")) target.dataset.lmSuppressShortcuts = "true";
};
document.addEventListener("focusin", shared.freeKeys);

function render({ model, el }) {
  const plot = el.appendChild(document.createElement("div"));
  plot.className = "ctxkit-plot";
  let width = 0;
  let waiting = false;
  let listening = false;

  // A request can die with its kernel, so one that stays unanswered is made again.
  function ask() {
    if (shared.Plotly || performance.now() - shared.askedAt < 10_000) return;
    shared.askedAt = performance.now();
    model.send("plotly.js");
  }

  function draw() {
    waiting = false;
    if (!width) return; // hidden for now; the resize observer will call again
    const { data = [], layout = {} } = JSON.parse(model.get("figure"));
    const theme = (name) => getComputedStyle(plot).getPropertyValue(name).trim() || undefined;
    layout.font = { ...layout.font, color: theme("--jp-ui-font-color1"), family: theme("--jp-ui-font-family") };
    layout.width = width;
    for (const { marker, meta } of data) {
      // Marks that stand in a line shrink on a narrow page, so that they never touch.
      const room = (layout.width - layout.margin?.l - layout.margin?.r) / meta?.across;
      if (room) marker.size = Math.max(3, Math.min(marker.size, room - 2.5));
    }
    shared.Plotly.react(plot, data, layout, { displayModeBar: false, typesetMath: false });
    if (!listening) plot.on("plotly_click", pick);
    listening = true;
  }

  function pick({ points: [point] }) {
    if (point.customdata === undefined) return;
    model.set("clicked", point.customdata);
    model.save_changes();
  }

  // Of the figures that arrive while plotly.js is loading, only the newest is drawn.
  function redraw() {
    plot.style.minHeight = `${JSON.parse(model.get("figure")).layout?.height ?? 0}px`;
    if (waiting) return;
    waiting = true;
    shared.promise.then(draw);
  }

  model.on("msg:custom", (_, [bytes]) => shared.Plotly || install(bytes));
  model.on("change:figure", redraw);
  const resized = new ResizeObserver(() => (width = plot.clientWidth) !== plot.layout?.width && redraw());
  resized.observe(plot);
  const themed = new MutationObserver(redraw);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  const asking = setInterval(ask, 2000);
  ask();
  redraw();

  return () => {
    resized.disconnect();
    themed.disconnect();
    clearInterval(asking);
    shared.Plotly?.purge(plot);
  };
}

export default { render };
