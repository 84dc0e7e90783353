// Where a table has got to: kept in the address, and in this browser for the next visit.

import { collect, showEarned } from "./earned.js";
import { era, forgetEverything, isOver, OURS, withStorage } from "./storage.js";
import { gettext, language, N_ } from "./words.js";

const MOST_EARLIER = 5;
const FORGET = N_("Forget every game, lesson, puzzle, star and room that Go Fish keeps in this browser? You will lose your seat in any room, and any class that you host. This can’t be undone.");

// One that comes in the query moves to the hash.
function placeInAddress(key) {
  let retry;
  const marksNow = () => new URLSearchParams(isOver(history.state?.era ?? era()) ? "" : location.hash.slice(1));
  return {
    read: () => marksNow().get(key) ?? new URLSearchParams(location.search).get(key),
    write(link) {
      const url = new URL(location), marks = marksNow();
      marks.set(key, link);
      url.hash = marks;
      url.searchParams.delete(key);
      url.searchParams.delete("token");
      clearTimeout(retry);
      try {
        if (url.href !== location.href || history.state?.era !== era()) history.replaceState({ ...history.state, era: era() }, "", url);
      } catch {
        // Safari allows only so many changes of address a minute.
        retry = setTimeout(() => this.write(link), 1000);
      }
    },
  };
}

// A place that was played, and that something other than play replaces, is kept among the earlier ones.
// `origin` changes when the notebook is edited, and the table then starts afresh.
// In JupyterLab it is part of the name, after `stem`. A place kept there without notes is an earlier one too.
export function placeInBrowser(name, origin, stem) {
  const slot = OURS + name, notesSlot = `${slot} notes`;
  const stored = () => withStorage((storage) => storage.getItem(slot));
  const isStray = (it, storage) => it !== slot && it.startsWith(OURS + stem) && !it.endsWith(" notes") && !(`${it} notes` in storage);
  const strays = () => (stem && withStorage((storage) => Object.keys(storage).filter((it) => isStray(it, storage)).map((it) => storage[it]))) ?? [];
  const notes = () => ({ origin, played: true, earlier: strays(), ...withStorage((storage) => JSON.parse(storage.getItem(notesSlot))) });
  return {
    read: () => (notes().origin === origin ? stored() : null),
    earlier: () => notes().earlier[0],
    // `from` is the place that this one was played from, if it was. `dropped` is the one that Start again left.
    write(link, { from, played, dropped }) {
      const old = stored(), was = notes();
      const replaces = old && old !== from && old !== link;
      const replaced = replaces && was.played && old, returns = was.earlier.includes(link);
      // The place that a return leaves goes last, so that going back again reaches each in turn.
      const places = new Set(returns ? [...was.earlier, replaced, dropped] : [replaced, ...was.earlier, dropped]);
      const earlier = [...places].filter((it) => it && it !== link).slice(0, MOST_EARLIER);
      played ||= returns || Boolean(old && !replaces && was.played);
      withStorage((storage) => {
        storage.setItem(slot, link);
        storage.setItem(notesSlot, JSON.stringify({ origin, played, earlier }));
      });
    },
  };
}

// A page's bookmark, with its buttons under the table. Only a page that owns its address gives `key`.
export function keptPlace(root, { name, origin, stem, key, address }) {
  const inAddress = key && placeInAddress(key), inBrowser = placeInBrowser(name, origin, stem);
  const row = Object.assign(document.createElement("p"), { className: "gf-device", lang: language(), hidden: true });
  const privateSlot = `${OURS}${name} private`;
  let page, subject, start, here, dropped, forgotten, ownEra = era();

  function button(textContent, onPress) {
    const onclick = (event) => event.detail > 1 || onPress();
    return row.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
  }

  function comeIntoView() {
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  }

  function goTo(link) {
    page.open(link);
    comeIntoView();
  }

  function forget() {
    ownEra = era();
    forgotten = true;
    dropped = null;
    page.open(start);
  }

  const again = button(gettext("Start again"), () => {
    dropped = here;
    goTo(start);
  });
  const back = button(gettext("Back to where I was"), () => goTo(inBrowser.earlier()));
  button(gettext("Forget this device"), () => {
    if (!confirm(gettext(FORGET))) return;
    forgetEverything();
    forget();
    dispatchEvent(new Event("storage"));
    comeIntoView();
  });
  addEventListener("storage", () => start && root.isConnected && isOver(ownEra) && forget());
  // Or this tab would go on showing, and would store again, what another has deleted.
  addEventListener("storage", (event) => event.key?.startsWith(privateSlot) && here && root.isConnected && page.open(here));
  root.after(row);

  return {
    address,
    attach: (mounted) => (page = mounted),
    painted: () => showEarned(root),
    read: () => (inAddress && inAddress.read()) ?? inBrowser.read() ?? "",
    readPrivate() {
      const isOurs = ([slot]) => slot.startsWith(privateSlot);
      const kept = (withStorage(Object.entries) ?? []).filter(isOurs);
      return kept.length ? Object.fromEntries(kept.map(([slot, text]) => [slot.slice(privateSlot.length + 1), text])) : null;
    },
    // Only the reply to an opening has a `start`.
    write(reply, played, earns = true) {
      start = reply.subject ? (reply.shared ?? reply.link) : (reply.start ?? start);
      if (isOver(ownEra)) return forget();
      // A page that opens many things, such as teachers' lessons, returns to the place in each.
      const slot = `${OURS}${name} ${reply.subject}`, arrived = (reply.start && !dropped) || reply.subject !== subject;
      const left = reply.subject && arrived && reply.link === start && withStorage((storage) => storage.getItem(slot));
      subject = reply.subject;
      if (left && left !== start) return page.open(left);
      forgotten &&= !played;
      withStorage((storage) => {
        const changes = Object.entries(reply.private ?? {}), slotOf = (it) => `${privateSlot} ${it}`.trim();
        for (const [record, text] of changes) if (text !== null) storage.setItem(slotOf(record), text);
        for (const [record, text] of changes) if (text === null) storage.removeItem(slotOf(record));
      });
      if (inAddress) inAddress.write(reply.link);
      if (!forgotten) {
        inBrowser.write(reply.link, { from: reply.start ? null : here, played, dropped });
        if (subject) withStorage((storage) => (reply.link === start ? storage.removeItem(slot) : storage.setItem(slot, reply.link)));
        if (earns) collect(root);
      }
      if (reply.start) dropped = null;
      here = reply.link;
      row.hidden = false;
      again.hidden = !start || here === start;
      back.hidden = !inBrowser.earlier();
    },
  };
}
