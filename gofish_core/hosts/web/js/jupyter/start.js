// Starts a page's tables and widgets. What stops them is cured by one reload, or else is named.

import { endKernel, pageConfig, prepareForVoila, startVoila, xsrf } from "./internals.js";
import { connectKernel, tableModel } from "./kernel.js";

const TRIES = 3;
const SILENCE = 15_000;

const config = pageConfig();
const kernelAddress = `${location.origin}${config.baseUrl}api/kernels/${config.kernelId}`;
const state = document.documentElement.dataset;
let kernel, started = false, givenUp = false;

// Shows the part of trouble.html that has this name.
function explain(trouble) {
  if (!started && state.trouble !== "browser") state.trouble = trouble;
}

function retryOrExplain(trouble) {
  if (started || givenUp || state.trouble === "browser") return;
  givenUp = true;
  kernel?.close();
  if (history.state?.retried) return explain(trouble);
  history.replaceState({ ...history.state, retried: true }, "");
  location.reload();
}

function succeed() {
  started = true;
  delete state.trouble;
  history.replaceState({ ...history.state, retried: false }, "");
}

async function askWhyNoSocket(failures) {
  if (started || givenUp) return;
  const answer = await fetch(kernelAddress, { headers: { "X-XSRFToken": xsrf() }, cache: "no-store" }).catch(() => null);
  if (answer?.ok === false) {
    // A kernel that nothing reaches is ended, but that is not the cause.
    if (state.trouble === "sockets") kernel.close();
    else retryOrExplain("kernel");
  } else if (failures >= TRIES) explain(answer ? "sockets" : "network");
}

// Resolves once the socket is open.
function reachKernel(widgets, onMessage) {
  return new Promise((resolve) => {
    // Some filters neither pass a socket on nor refuse it.
    const silence = setTimeout(askWhyNoSocket, SILENCE, TRIES);
    kernel = connectKernel(kernelAddress, {
      onClose: askWhyNoSocket,
      onOpen() {
        clearTimeout(silence);
        if (!started && widgets.length) kernel.send("comm_info_request", { target_name: "jupyter.widget" });
        resolve();
      },
      onMessage({ type, content }) {
        if (type === "comm_msg") onMessage(content);
        if (["restarting", "dead"].includes(content.execution_state)) retryOrExplain("kernel");
        // A kernel that has been restarted answers, but has lost the widgets.
        if (type === "comm_info_reply" && !widgets.some((id) => id in content.comms)) retryOrExplain("kernel");
      },
    });
  });
}

function loaded(element) {
  return new Promise((onload, onerror) => document.head.append(Object.assign(element, { onload, onerror })));
}

const loadStyles = (href) => loaded(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

async function startTables(outputs, models, connected) {
  if (!outputs.length) return;
  const [script] = await Promise.all([import(config.tableScript), loadStyles(config.tableStyles), connected]);
  await Promise.all(outputs.map((output, at) => new Promise((resolve) => {
    models[at].on("msg:custom", resolve);
    script.default.render({ model: models[at], el: output.appendChild(document.createElement("div")) });
  })));
}

async function start(needsVoila) {
  if (needsVoila) prepareForVoila();
  const outputs = [...document.querySelectorAll(".live[data-widget]")];
  if (givenUp || state.trouble) return;
  if (!outputs.length && !needsVoila) return succeed();
  const tables = outputs.filter((it) => it.dataset.settings), others = outputs.filter((it) => !it.dataset.settings);
  const connected = reachKernel(outputs.map((it) => it.dataset.widget), (message) => models.forEach((it) => it.hear(message)));
  const models = tables.map(({ dataset }) => tableModel(kernel, dataset.widget, JSON.parse(dataset.settings)));
  try {
    await Promise.all([startTables(tables, models, connected), needsVoila && startVoila(others)]);
  } catch (error) {
    console.error(error);
    return retryOrExplain("network");
  }
  succeed();
  if (!tables.length) kernel.close();
}

window.kernelStopped = () => retryOrExplain("kernel");
window.startPage = start;
// A script that fails to load tells only those who listen on the way down.
addEventListener("error", ({ target }) => target.src?.startsWith(`${location.origin}${config.baseUrl}voila/`) && retryOrExplain("network"), true);

// pagehide fires just when the page goes.
addEventListener("pagehide", () => endKernel(config));
// Back may restore a page from the browser's memory, but its kernel has ended.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  history.replaceState({ ...history.state, cameBack: true }, ""); // for store/address.js
  location.reload();
});
