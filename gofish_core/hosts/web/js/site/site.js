// Connects a static page's tables to Python in a worker, and keeps the site for use offline.

import { mount } from "../table/page.js";
import { keptPlace, placeInBrowser } from "../table/place.js";

const NEEDS_SERVER =
  "Rooms need a server, and this site has none. To get one, run “python3 run.py --share” in the project’s folder, or open the project on Binder. Everything else here works without it.";
const SLOW = 20_000;

const site = JSON.parse(document.getElementById("site").textContent);
const state = document.documentElement.dataset;

// Several sites may share one host, so places are kept by path.
const placeName = (key) => `place ${location.pathname.replace(/\.html$/, "")} ${key}`;

function connect(worker, output, table) {
  const { table: key, origin } = output.dataset, root = output.querySelector(".gf");
  const address = (link) => `${location.origin}${location.pathname}#${new URLSearchParams({ [key]: link })}`;
  const page = mount(root, {
    send: (message) => worker.postMessage({ table, message }),
    ownsPage: true,
    bookmark: keptPlace(root, { name: placeName(key), origin, key, address }),
    lost: ["The game is slow to answer. Your place is safe: wait, or reload to carry on from here.", "Reload", () => location.reload()],
  });
  root.addEventListener("click", ({ target }) => target.closest("[data-open-room]") && page.tell(NEEDS_SERVER));
  return page;
}

// Resolves once the tables are connected.
function startPython() {
  const bar = document.querySelector(".progress progress"), words = bar.previousElementSibling;
  const slow = setTimeout(() => (words.textContent = "Still loading. The first visit is the slowest…"), SLOW);
  function fail(cause = "") {
    if (state.python === "failed") return;
    state.python = "failed";
    document.querySelector(".trouble .cause").textContent = cause;
    document.querySelector(".trouble.failed").scrollIntoView({ block: "nearest" });
  }
  // The first step would be the wrong one for someone who has a place.
  for (const output of document.querySelectorAll("[data-table]")) {
    const { table: key, origin } = output.dataset;
    if (placeInBrowser(placeName(key), origin).read()) output.querySelector(".gf").replaceChildren();
  }
  // Until then a table is only a picture, and its forms must not leave the page.
  document.addEventListener("submit", (event) => event.target.closest(".gf") && event.preventDefault());

  const worker = new Worker(site.worker, { type: "module" });
  worker.onerror = (event) => fail(event.message);
  worker.postMessage({ base: location.href, python: site.python, cells: site.cells });
  let pages;
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.reply) {
        pages[data.table].receive(JSON.parse(data.reply));
        if (state.python !== "failed") state.python = "ready";
        resolve();
      } else if (data.ready) {
        clearTimeout(slow);
        pages = [...document.querySelectorAll("[data-table]")].map((output, table) => connect(worker, output, table));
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
    note.textContent = "✓ This site now works on this device without a network.";
  };
  const ours = new URL(site.offline, location).href;
  const ask = () => workers.controller?.scriptURL === ours && workers.controller.postMessage("which build?");
  workers.oncontrollerchange = ask;
  await started;
  ask();
  try {
    await (await workers.register(site.offline, { updateViaCache: "none" })).update();
  } catch {
    // With no network, or in a private window, the page carries on with what it has.
  }
}

if (location.protocol === "file:") state.python = "file";
else keepOffline(site.cells.length && startPython());
