// The browser's half of plot_widget.py, and a few repairs to the labs around it.

// All plots on a page share one copy of plotly.js, which the kernel sends compressed.
const shared = (globalThis.ctxkitPlotly ??= { ...Promise.withResolvers(), askedAt: -Infinity });

async function install(bytes) {
  const source = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = { exports: {} };
  new Function("module", "exports", "define", await new Response(source).text())(module, module.exports);
  shared.resolve((shared.Plotly = module.exports));
}

function on(type, selector, act) {
  const listener = (event) => event.target.matches?.(`.ctxkit-lab ${selector}`) && act(event.target, event);
  document.addEventListener(type, listener, true);
}

// A slider's readout would take "32,000" for 32. One that has a list of choices matches their labels.
function readTyped(readout) {
  const digits = readout.textContent.replace(/[,_\s]/g, "");
  readout.textContent = readout.closest(".ctxkit-choices") ? Number(digits).toLocaleString("en-US") : digits;
}

if (!shared.opened) {
  shared.opened = {}; // which folds the learner has opened or closed
  for (const type of ["keydown", "pointerdown", "pointermove", "wheel"]) {
    document.addEventListener(type, () => (shared.busyAt = performance.now()), { capture: true, passive: true });
  }
  on("focusin", "select", (menu) => (menu.dataset.lmSuppressShortcuts = "true")); // or ↑ and ↓ change cells
  on("blur", ".widget-readout", readTyped);
  on("keydown", ".widget-readout", (readout, { key }) => key === "Enter" && readTyped(readout));
  on("click", "summary", ({ parentNode: fold }) => (shared.opened[fold.dataset.key] = !fold.open));
  // lab.css gives these two an animation, which starts whenever one comes into the page.
  on("animationstart", "details", (fold) => (fold.open = shared.opened[fold.dataset.key] ?? fold.open));
  on("animationstart", "pre mark:first-of-type", (mark) => (mark.parentNode.scrollTop = mark.offsetTop - 40));
}

const MOST_AHEAD = 80; // figures that are drawn out of sight
const QUIET = 150; // ms since the learner last did anything, before a figure is drawn ahead

function render({ model, el }) {
  const frame = el.appendChild(document.createElement("div"));
  frame.className = "ctxkit-plot";
  const plots = new Map(); // each figure's drawing
  let expected = []; // figures that the kernel has sent ahead, the likeliest last
  let width = 0;
  let inSight = false;
  let timer;

  // A request can die with its kernel, so one that stays unanswered is made again.
  function ask() {
    if (shared.Plotly || performance.now() - shared.askedAt < 10_000) return;
    shared.askedAt = performance.now();
    model.send("plotly.js");
  }

  function draw(plot, figure) {
    const { data = [], layout = {} } = JSON.parse(figure);
    const theme = (name) => getComputedStyle(document.body).getPropertyValue(name).trim() || undefined;
    shared.font ??= { color: theme("--jp-ui-font-color1"), family: theme("--jp-ui-font-family") };
    Object.assign(layout, { width, font: { ...layout.font, ...shared.font } });
    for (const { marker, meta } of data) {
      // Marks that stand in a line shrink on a narrow page, so that they never touch.
      const room = (width - layout.margin?.l - layout.margin?.r) / meta?.across;
      if (room) marker.size = Math.max(3, Math.min(marker.size, room - 2.5));
    }
    const first = !plot.data;
    shared.Plotly.react(plot, data, layout, { displayModeBar: false, typesetMath: false, doubleClick: false });
    if (first) plot.on("plotly_click", pick);
    return plot;
  }

  // Drawing over a plot that is no longer needed is quicker than making one.
  function drawing(figure) {
    if (!plots.has(figure)) {
      const old = [...plots.keys()].find((each) => each !== model.get("figure") && !expected.includes(each));
      plots.set(figure, draw(plots.get(old) ?? document.createElement("div"), figure));
      plots.delete(old);
    }
    return plots.get(figure);
  }

  function pick({ points: [point] }) {
    if (point.customdata === undefined) return;
    model.set("clicked", [...point.customdata, Date.now()]);
    model.save_changes();
  }

  function show() {
    if (!shared.Plotly) frame.style.minHeight = `${JSON.parse(model.get("figure")).layout?.height ?? 0}px`;
    if (!shared.Plotly || !width) return; // it is called again once there is plotly.js, or room
    frame.replaceChildren(drawing(model.get("figure")));
    frame.style.minHeight = "";
  }

  function redraw() {
    plots.forEach((plot) => shared.Plotly.purge(plot));
    plots.clear();
    show();
    drawAhead();
  }

  // One figure at a time, while the plot is in sight and the learner is still.
  function drawAhead() {
    clearTimeout(timer);
    const next = expected.findLast((figure) => !plots.has(figure));
    if (!next || !shared.Plotly || !width) return;
    const free = inSight && !(performance.now() - shared.busyAt < QUIET);
    if (free) drawing(next);
    timer = setTimeout(drawAhead, free ? 10 : QUIET);
  }

  function receive(message, [bytes]) {
    if (bytes) return shared.Plotly || install(bytes);
    expected = [...expected.filter((figure) => figure !== message), message].slice(-MOST_AHEAD);
    clearTimeout(timer);
    timer = setTimeout(drawAhead, 10);
  }

  model.on("msg:custom", receive);
  model.on("change:figure", show);
  shared.promise.then(redraw);
  // Showing a hidden plot is a change of width too, from 0.
  const resized = new ResizeObserver(() => width !== (width = frame.clientWidth) && redraw());
  resized.observe(frame);
  const themed = new MutationObserver(() => redraw((shared.font = undefined)));
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  // A learner who stops at a lab is about to use it.
  let staying;
  const sighted = new IntersectionObserver((changes) => {
    clearTimeout(staying);
    inSight = changes.at(-1).isIntersecting;
    if (inSight) staying = setTimeout(() => model.send("in sight"), 500);
  });
  sighted.observe(frame);
  const asking = setInterval(ask, 2000);
  ask();
  show();

  return () => {
    resized.disconnect();
    themed.disconnect();
    sighted.disconnect();
    clearInterval(asking);
    width = 0;
    redraw();
  };
}

export default { render };
