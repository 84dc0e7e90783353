// Everything that the scripts use of JupyterLab, Voila and anywidget that those don't promise to keep.

export const pageConfig = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

// Of several cookies with one name, the server reads the last.
export const xsrf = () => [...document.cookie.matchAll(/(?:^|; )_xsrf=([^;]*)/g)].pop()?.[1] ?? "";

export const isInLab = (element) => Boolean(element.closest(".jp-LabShell"));

export const proseLinksAround = (element) => [...(element.closest(".jp-Notebook")?.querySelectorAll(".jp-RenderedMarkdown a") ?? [])];

export function keepLabShortcutsOut(element) {
  element.dataset.lmSuppressShortcuts = true;
}

// Run All selects the last cell and scrolls to it, and JupyterLab has no setting for that
// (jupyterlab/jupyterlab#16402). It scrolls late if that cell isn't drawn yet, so the table that
// a notebook opens on comes back into view, and stays until the reader does something.
export function showOpeningTable(board) {
  const cell = board?.closest(".jp-CodeCell");
  const panel = cell?.closest(".jp-WindowedPanel-outer");
  if (!panel || board !== panel.querySelector(".gf-board")) return;
  if ([...panel.querySelectorAll(".jp-CodeCell")].indexOf(cell) > 1) return;
  const active = panel.querySelector(".jp-Cell.jp-mod-active");
  const wasRunAlone = active === cell || active === cell.nextElementSibling;
  if (wasRunAlone || active?.matches(":has(~ .jp-Cell)")) return;
  panel.scrollTop = 0;
  board.style.scrollMargin = "2px";
  board.scrollIntoView({ block: "nearest" });
  panel.scrollTo = () => {};
  const release = () => delete panel.scrollTo;
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, release, { capture: true, passive: true, once: true });
  }
}

export function endKernel({ baseUrl, kernelId }) {
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
}

// Call this before Voila's scripts run.
export function prepareForVoila() {
  // Voila ends the kernel on beforeunload, which fires for a download but not on an iPad.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());

  // anywidget calls this, which came only with Safari 17.4 and Chrome 116.
  AbortSignal.any ??= (signals) => {
    const any = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) any.abort(signal.reason);
      signal.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
    }
    return any.signal;
  };

  // It also gives a widget 2 s to load, for good, and a busy tablet can stall for longer than that.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delay) => timeout(delay === 2000 ? 60_000 : delay);
}

// Voila would draw these widgets at once, and give up on any whose state took over 2 s to come.
export async function startVoila(outputs) {
  const app = await new Promise((resolve) => {
    Object.defineProperty(window, "jupyterapp", { set: resolve, configurable: true });
  });
  Object.defineProperty(window, "jupyterapp", { value: app });
  if (!outputs.length) return;
  const manager = app.widgetManager;
  if (!manager) throw new Error("Voila's widget manager did not load.");
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
  const type = "application/vnd.jupyter.widget-view+json";
  await Promise.all(outputs.map((output) => {
    const view = manager.rendermime.createRenderer(type);
    view.addClass("jp-OutputArea-output");
    view.constructor.attach(view, output);
    return view.renderModel({ data: { [type]: { model_id: output.dataset.widget } } });
  }));
}
