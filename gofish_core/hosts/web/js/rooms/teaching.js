// While this browser hosts a class, a page shows the teacher's panel and tells the class what to see.

import { keepLabShortcutsOut } from "../jupyter/internals.js";
import { fit } from "../table/fit.js";
import { PATIENCE } from "../table/page.js";
import { wayBackToRoom } from "./opening.js";
import { mountRoom } from "./room.js";
import { roomSlot } from "./slots.js";

const classSlot = (base) => roomSlot(`class ${base}`);
const CLASS_CHANGED = "gofish-class";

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

// Each widget runs its own copy of this module, so a document's one panel is found on its element.
function teachersPanel(base, room) {
  const mounted = document.querySelector(".gf-teaching")?.panel;
  if (mounted?.code === room.code) return mounted;
  mounted?.remove();
  const root = document.body.appendChild(Object.assign(document.createElement("aside"), { className: "gf-teaching", ariaLabel: "Class room" }));
  keepLabShortcutsOut(root);
  const panel = (root.panel = { code: room.code, tables: new Set(), leader: null });
  const { act, unmount } = mountRoom(root, {
    base,
    ...room,
    ownsPage: false,
    onGone(reason) {
      panel.leader?.tell(reason);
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
  return Object.assign(panel, {
    act,
    remove() {
      unmount();
      root.remove();
    },
  });
}

// `ask()` asks the kernel what the class may see, and its answer comes to `show`.
export function teach(root, page, { base, ask }) {
  const stop = new AbortController();
  const listen = (target, type, handler) => target.addEventListener(type, handler, { capture: true, signal: stop.signal });
  const leaderSlot = roomSlot(`leader ${base}`), me = String(Math.random());
  const table = { root, tell: page.tell, reveal: () => (lead(), page.send({ do: "show_answer" })) };
  const offerWayBack = wayBackToRoom(root, base);
  let panel, sent, askedAt, stale, painted;

  const inSight = () => !document.hidden && root.offsetParent !== null;
  const hasRival = () => panel?.leader && panel.leader !== table && panel.leader.root.offsetParent !== null;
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
  listen(window, "storage", sync);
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
