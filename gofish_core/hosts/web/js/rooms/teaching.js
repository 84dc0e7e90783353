// While this browser hosts a class, a page shows the teacher's panel and tells the class what to see.

import { keepLabShortcutsOut } from "../jupyter/internals.js";
import { fit } from "../table/fit.js";
import { PATIENCE } from "../table/page.js";
import { gettext } from "../table/words.js";
import { wayBackToRoom } from "./opening.js";
import { mountRoom } from "./room.js";
import { classSlot, roomSlot } from "./slots.js";

const CLASS_CHANGED = "gofish-class";
const TIME_TO_RECLAIM = 500;
const isDrawn = (element) => element.getClientRects().length > 0;
const leaderSlotAt = (base) => roomSlot(`leader ${base}`);

export function hostedClass(base) {
  try {
    const room = JSON.parse(classSlot(base).read());
    return /^\w+$/.test(room.code ?? "") ? { code: room.code, secret: String(room.secret) } : null;
  } catch {
    return null;
  }
}

export function hostClass(base, room) {
  classSlot(base).write(room && JSON.stringify(room));
  // Other tabs hear of it through "storage".
  dispatchEvent(new Event(CLASS_CHANGED));
}

// What the panel has open lasts through a reload of its tab.
function panelsPlace(code) {
  const key = `gofish panel ${code}`;
  try {
    return { link: sessionStorage.getItem(key), keep: (link) => sessionStorage.setItem(key, link) };
  } catch {
    return {};
  }
}

// Each widget runs its own copy of this module, so a document's one panel is found on its element.
function teachersPanel(base, room) {
  const mounted = document.querySelector(".gf-teaching")?.panel;
  if (mounted?.code === room.code) return mounted;
  mounted?.remove();
  const root = Object.assign(document.createElement("aside"), { className: "gf-teaching", ariaLabel: gettext("Live class") });
  document.body.prepend(root);
  keepLabShortcutsOut(root);
  const panel = (root.panel = { code: room.code, tables: new Set(), leader: null });
  const { act, unmount } = mountRoom(root, {
    base,
    ...room,
    ownsPage: false,
    place: panelsPlace(room.code),
    onPaint() {
      if (root.querySelector("[data-hide-answer]")) panel.leader?.hideAnswer();
    },
    onGone(reason, cause) {
      if (cause !== "closed") panel.leader?.tell(reason);
      if (hostedClass(base)?.code === room.code) hostClass(base, null);
    },
  });
  root.addEventListener("click", ({ target }) => target.closest("[data-reveal]") && panel.leader?.reveal());
  // A clicker must go on stepping the table after a click in the panel.
  root.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Page") || !panel.leader) return;
    event.preventDefault();
    panel.leader.root.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, repeat: event.repeat, bubbles: true }));
  });
  // The page makes room for the panel and its chart. Tables and JupyterLab lay themselves out when the window changes.
  function makeRoom() {
    document.documentElement.style.setProperty("--class-top", `${root.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }
  const resizes = new ResizeObserver(() => requestAnimationFrame(makeRoom));
  resizes.observe(root);
  return Object.assign(panel, {
    act,
    remove() {
      unmount();
      root.remove();
      resizes.disconnect();
      makeRoom();
    },
  });
}

// On a page with no table. The class is shown nothing, unless a table in another window still leads it.
export function teachFromProse(base) {
  const leaderSlot = leaderSlotAt(base);
  let panel, waiting;

  function clearScreens() {
    clearTimeout(waiting);
    const isMine = () => panel && !document.hidden && !leaderSlot.read();
    waiting = setTimeout(() => isMine() && panel.act({ do: "show", html: "", question: "" }), TIME_TO_RECLAIM);
  }

  // A leader that is still in sight takes its place back. One that is hidden, or has crashed, doesn't.
  function challenge() {
    if (!panel || document.hidden) return;
    leaderSlot.write(null);
    clearScreens();
  }

  function sync() {
    const room = hostedClass(base);
    if (room?.code === panel?.code) return clearScreens();
    panel?.remove();
    panel = room && teachersPanel(base, room);
    document.querySelector(".gf-teaching")?.toggleAttribute("data-no-table", true);
    challenge();
  }

  for (const type of [CLASS_CHANGED, "storage"]) addEventListener(type, sync);
  addEventListener("focus", challenge);
  document.addEventListener("visibilitychange", challenge);
  sync();
}

// `ask()` asks the kernel what the class may see, and its answer comes to `show`.
export function teach(root, page, { base, ask }) {
  const stop = new AbortController();
  const listen = (target, type, handler) => target.addEventListener(type, handler, { capture: true, signal: stop.signal });
  const leaderSlot = leaderSlotAt(base), me = String(Math.random());
  const table = { root, tell: page.tell, reveal, hideAnswer };
  const offerWayBack = wayBackToRoom(root, base);
  let panel, sent, askedAt, stale, painted;

  const inSight = () => !document.hidden && isDrawn(root);
  const hasRival = () => panel?.leader && panel.leader !== table && isDrawn(panel.leader.root);
  const leads = () => panel && inSight() && leaderSlot.read() === me;

  // One request at a time: when steps come quickly, the class needs only the last.
  function refresh() {
    if (!painted || !leads()) return;
    stale = Date.now() - askedAt < PATIENCE;
    if (stale) return;
    askedAt = Date.now();
    ask();
  }

  function lead() {
    if (!panel || !inSight()) return;
    panel.leader = table;
    if (leads()) return;
    leaderSlot.write(me);
    sent = null;
    refresh();
  }

  function reveal() {
    lead();
    page.send({ do: "show_answer" });
  }

  function hideAnswer() {
    if (leads()) page.send({ do: "hide_answer" });
  }

  function leave() {
    panel?.tables.delete(table);
    if (panel?.leader === table) panel.leader = null;
    if (panel && !panel.tables.size) panel.remove();
    panel = sent = null;
  }

  function sync() {
    const room = hostedClass(base);
    if (room?.code === panel?.code) return;
    leave();
    root.toggleAttribute("data-teaching", Boolean(room));
    fit(root);
    if (!room) return leaderSlot.forget(me);
    (panel = teachersPanel(base, room)).tables.add(table);
    offer();
  }

  // A table that only comes into sight doesn't take over from one that is showing beside it.
  function offer() {
    if (panel && !hasRival() && (document.hasFocus() || !leaderSlot.read())) lead();
  }

  listen(window, CLASS_CHANGED, sync);
  listen(window, "storage", ({ oldValue, newValue }) => {
    sync();
    if (oldValue === me && !newValue) lead();
  });
  for (const type of ["pointerdown", "keydown"]) listen(document, type, ({ target }) => (root.contains(target) || !hasRival()) && lead());
  // No key may step a page that the panel's dialog covers, wherever the focus has fallen.
  listen(window, "keydown", (event) => document.querySelector(".gf-teaching dialog[open]") && event.stopPropagation());
  listen(window, "focus", offer);
  listen(document, "visibilitychange", offer);
  listen(window, "pagehide", () => leaderSlot.forget(me));
  // JupyterLab hides a notebook's tab without telling it.
  const resizes = new ResizeObserver(offer);
  resizes.observe(root);
  sync();

  return {
    painted() {
      painted = true;
      offerWayBack();
      refresh();
    },
    show(action) {
      askedAt = undefined;
      if (leads() && JSON.stringify(action) !== sent) {
        sent = JSON.stringify(action);
        panel.act(action);
      }
      if (stale) refresh();
    },
    unmount() {
      stop.abort();
      resizes.disconnect();
      leave();
    },
  };
}
