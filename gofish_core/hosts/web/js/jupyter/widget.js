// Connects a page to its kernel, under Voila or in JupyterLab.

import { LONGEST_LAUNCH } from "../links/where.js";
import { openRoom } from "../rooms/opening.js";
import { roomServerState } from "../rooms/room.js";
import { hostClass, hostedClass, teach, teachFromProse } from "../rooms/teaching.js";
import { receiveWork, sender } from "../store/carry.js";
import { storeFor } from "../store/store.js";
import { bestOf } from "../table/chosen_language.js";
import { mount } from "../table/page.js";
import { adoptWords, gettext, N_ } from "../table/words.js";
import { keepLabShortcutsOut, pageConfig, proseLinksAround, showOpeningTable } from "./internals.js";

const SESSION_ENDED = N_("This Binder session has ended. A new one will carry on from here, and may take a minute to start.");

export const teachWithoutTable = teachFromProse;

export function render({ model, el }) {
  const { key, origin, binder, relaunch } = model.get("settings");
  const every = model.get("_words") ?? [], best = bestOf(every.map((it) => it.language));
  adoptWords(every.find((it) => it.language === best));
  const config = pageConfig();
  const inVoila = !config.treeUrl || location.pathname.includes("/voila/render/");
  const base = config.baseUrl ?? "/";
  const notebook = () => location.pathname.replace(/^.*?\/(tree|notebooks)\//, "");

  // Built from the path alone, so that it never holds a token.
  const ownPage = () => (inVoila ? location.pathname.slice(base.length) : `voila/render/${notebook()}`);
  const pageAt = (page, mark) => (binder ? `${binder}?urlpath=${encodeURIComponent(`${page}?${mark}`)}` : `${location.origin}${base}${page}#${mark}`);
  const address = (link) => pageAt(ownPage(), new URLSearchParams(link ? { [key]: link } : {}));

  // Of a link to another notebook. Empty if Binder would refuse it.
  function addressOf(href) {
    const [name, mark] = href.split("#"), whole = pageAt(ownPage().replace(/[^/]*$/, name), mark);
    return binder && whole.length > LONGEST_LAUNCH ? "" : whole;
  }

  let onFork;
  function forkOnBinder() {
    if (binder) return Promise.resolve(relaunch);
    model.send({ fork: true });
    return new Promise((resolve) => (onFork = resolve));
  }

  // Each Binder session has a path of its own, so places are kept by notebook.
  // In JupyterLab the address isn't ours to change, and doesn't say which notebook this is.
  const stem = `${binder ? "/" : base} ${key} `;
  const place = inVoila
    ? { name: `place ${location.pathname.split("/").pop()} ${key}` }
    : { name: stem + origin, stem };

  async function offerNewSession() {
    if ((await roomServerState(base)) !== "vanished") return;
    const launchAt = (link) => {
      const query = new URLSearchParams({ ...(link && { [key]: link }), ...carrier.query() });
      return `${relaunch}?urlpath=${encodeURIComponent(`${ownPage()}?${query}`)}`;
    };
    const launch = [...page.links(), ""].map(launchAt).find((it) => it.length <= LONGEST_LAUNCH);
    page.lose(gettext(SESSION_ENDED), gettext("Start a new session"), launch, carrier.launch);
  }

  const root = el.appendChild(document.createElement("div"));
  keepLabShortcutsOut(root);
  const store = storeFor(root, { ...place, key, origin, address });
  const carrier = binder && sender(store);
  const launchedAt = new URLSearchParams(location.search).get(key);
  // A pupil's place means something only once her work is here.
  if (binder) receiveWork(store, () => launchedAt && store.readAgain(launchedAt));
  const page = mount(root, {
    send: (message) => model.send(message),
    ownsPage: inVoila,
    addressOf,
    forkOnBinder,
    bookmark: store,
    onSilence: binder && offerNewSession,
    lost: inVoila
      ? [gettext("The game isn't answering. Your place is safe: reload to carry on from here."), gettext("Reload"), () => location.reload()]
      : [gettext("The kernel isn't answering. Your place is safe: run this notebook's cells again to carry on from here.")],
  });
  const teaching = teach(root, page, { base, ask: () => model.send({ audience: true }) });
  function receive(reply) {
    if (reply.audience) return teaching.show(reply.audience);
    if (reply.fork) return onFork?.(reply.fork);
    const isFirstDrawing = !root.querySelector(".gf-board");
    page.receive(reply);
    if (isFirstDrawing) showOpeningTable(root.querySelector(".gf-board"));
    if (reply.html) teaching.painted();
  }
  model.on("msg:custom", receive);

  let opening = false;
  root.addEventListener("click", async ({ target }) => {
    const { openRoom: kind, wishes = "{}" } = target.closest("[data-open-room]")?.dataset ?? {};
    if (!kind || opening) return;
    opening = true;
    page.tell();
    // A tab may only be opened while the click is fresh.
    const tab = kind === "class" ? null : inVoila ? window : open();
    try {
      if (kind === "class") hostClass(base, hostedClass(base) ?? (await openRoom(base, kind, JSON.parse(wishes))));
      else {
        const { code } = await openRoom(base, kind, JSON.parse(wishes));
        (tab ?? window).location.assign(`${location.origin}${base}gofish/join/${code}`);
      }
    } catch (error) {
      if (tab !== window) tab?.close();
      page.tell(error.message);
    }
    opening = false;
  });

  // If JupyterLab heard of these it would move the focus to the cell, where keys edit the notebook.
  if (!inVoila) for (const type of ["keydown", "mousedown", "focusin"]) root.addEventListener(type, (event) => event.stopPropagation());

  // A plain link would reload all of JupyterLab. The notebook's own link to that page opens a tab.
  root.addEventListener("click", (event) => {
    const link = !inVoila && event.target.closest("a[data-notebook]");
    if (!link) return;
    if (link.hash) {
      // A notebook tab has no address to carry a game, so that opens as a page.
      event.preventDefault();
      return void open(`${base}voila/render/${notebook().replace(/[^/]*$/, link.getAttribute("href"))}`);
    }
    const twin = proseLinksAround(root).find((it) => it.pathname.endsWith(`/${link.getAttribute("href")}`));
    if (!twin) return;
    event.preventDefault();
    twin.click();
  });

  return () => {
    model.off("msg:custom", receive);
    teaching.unmount();
    page.unmount();
  };
}
