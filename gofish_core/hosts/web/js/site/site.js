// Connects a static page's tables to Python in a worker, and keeps the site for use offline.

import { placeInBrowser } from "../store/places.js";
import { storeFor } from "../store/store.js";
import { mount } from "../table/page.js";
import { gettext } from "../table/words.js";
import { standIn, unpacked } from "./opening.js";

const NEEDS_SERVER = gettext(
  "Rooms need a server, and this site has none. To get one, run “python3 run.py --share” in the project’s folder, or open the project on Binder. Everything else here works without it.",
);
const SLOW = 20_000;

const site = JSON.parse(document.getElementById("site").textContent);
const state = document.documentElement.dataset;

// Several sites may share one host, so places are kept by path.
const placeName = (key) => `place ${location.pathname.replace(/\.html$/, "")} ${key}`;

function connect(output, onWait) {
  const { table: key, origin, opening } = output.dataset, root = output.querySelector(".gf");
  const address = (link) => `${location.origin}${location.pathname}#${new URLSearchParams({ [key]: link })}`;
  // The first step would be the wrong one for someone who has a place.
  if (placeInBrowser({ name: placeName(key), key, origin }).read()) root.replaceChildren();
  const early = standIn(root, opening, { receive: (reply) => page.receive(reply), onWait });
  const page = mount(root, {
    send: early.send,
    isStarting: early.isStarting,
    ownsPage: true,
    bookmark: storeFor(root, { name: placeName(key), origin, key, address }),
    lost: [gettext("The game is slow to answer. Your place is safe: wait, or reload to carry on from here."), gettext("Reload"), () => location.reload()],
  });
  root.addEventListener("click", ({ target }) => target.closest("[data-open-room]") && page.tell(NEEDS_SERVER));
  return { page, early };
}

// Resolves once Python has the tables, or has failed.
async function startPython() {
  const bar = document.querySelector(".progress progress");
  setTimeout(() => (document.querySelector(".progress .if-slow").hidden = false), SLOW);
  function fail(cause = "") {
    if (state.python === "failed") return;
    state.python = "failed";
    document.querySelector(".trouble .cause").textContent = cause;
    document.querySelector(".trouble.failed").scrollIntoView({ block: "nearest" });
  }
  function showWait() {
    if (state.python !== "failed") state.python = tables.some(({ early }) => early.isWaiting()) ? "awaited" : "ahead";
  }
  try {
    document.head.append(Object.assign(document.createElement("style"), { textContent: await unpacked(site.style) }));
  } catch (error) {
    return fail(error.message);
  }
  state.styled = "";
  const tables = [...document.querySelectorAll("[data-table]")].map((output) => connect(output, showWait));
  // On a slow link Python's megabytes would hold up the openings.
  await Promise.all(tables.map(({ early }) => early.loaded));

  const worker = new Worker(site.worker, { type: "module" });
  worker.onerror = (event) => fail(event.message);
  worker.postMessage({ base: location.href, python: site.python, cells: site.cells });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.reply) tables[data.table].page.receive(JSON.parse(data.reply));
      else if (data.ready) {
        for (const [table, { early }] of tables.entries()) early.handOver((it) => worker.postMessage({ table, ...it }));
        if (state.python !== "failed") state.python = "ready";
        resolve();
      } else if ("failed" in data) {
        fail(data.failed);
        resolve();
      } else if (data.progress < 1) bar.value = data.progress;
      else bar.removeAttribute("value");
    };
  });
}

// A browser allows this only over https, or on its own computer.
async function keepOffline(started) {
  const workers = navigator.serviceWorker, note = document.getElementById("offline");
  if (!workers) return;
  workers.onmessage = ({ data }) => {
    if (data.build !== state.build) document.querySelector(".newer").hidden = false;
    const tick = gettext("✓ This site now works on this device without a network.");
    note.textContent = data.isWhole ? tick : "";
  };
  const ours = new URL(site.offline, location).href;
  const ask = () => workers.controller?.scriptURL === ours && workers.controller.postMessage("what is kept?");
  workers.oncontrollerchange = ask;
  await started;
  ask();
  addEventListener("online", ask);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  try {
    await (await workers.register(site.offline, { updateViaCache: "none" })).update();
  } catch {
    // With no network, or in a private window, the page carries on with what it has.
  }
}

if (location.protocol === "file:") state.python = "file";
else keepOffline(site.cells.length && startPython());
