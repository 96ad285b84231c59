// The browser's half of upload.py. Jupyter drops a websocket message of over 10 MiB, so files go in pieces.

const PIECE = 1 << 20; // bytes

function render({ model, el }) {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  const button = Object.assign(document.createElement("button"), { textContent: "Upload mail, chats or a document" });
  button.className = "jupyter-widgets jupyter-button widget-button mod-primary";
  button.style.width = "auto";
  const progress = Object.assign(document.createElement("progress"), { hidden: true });
  el.append(picker, button, progress);

  // Each message waits for the kernel's answer, which says whether to go on.
  let answer = () => {};
  model.on("msg:custom", (goOn) => answer(goOn));
  function send(message, buffers) {
    return new Promise((resolve) => {
      answer = resolve;
      model.send(message, undefined, buffers);
    });
  }

  async function upload(files) {
    const size = files.reduce((total, file) => total + file.size, 0);
    Object.assign(progress, { max: size || 1, value: 0 });
    if (!(await send({ step: "start", size, names: files.map((file) => file.name) }))) return;
    for (const [number, file] of files.entries()) {
      for (let at = 0; at < file.size; at += PIECE) {
        const piece = await file.slice(at, at + PIECE).arrayBuffer();
        const { byteLength } = piece;
        if (!(await send({ step: "piece", number }, [piece]))) return;
        progress.value += byteLength;
      }
    }
    await send({ step: "end" });
  }

  button.onclick = () => picker.click();
  picker.onchange = async () => {
    const files = [...picker.files];
    if (!files.length) return;
    [button.disabled, progress.hidden] = [true, false];
    try {
      await upload(files);
    } catch (error) {
      await send({ step: "fail", cause: String(error) });
    } finally {
      [button.disabled, progress.hidden, picker.value] = [false, true, ""];
    }
  };
}

export default { render };
