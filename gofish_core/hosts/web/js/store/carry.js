// Takes a backup from an ended Binder session to a new one, which is usually on another host and
// so has other storage. The old tab opens the new one with a random ticket in its address, and
// hands the backup only to that tab, and only to a page there that shows the ticket.

import { gettext, N_ } from "../table/words.js";
import { backupText, restore } from "./backup.js";
import { hasWork } from "./work.js";

const WAITING = N_("Keep this tab open until the new session has started. Your work will follow it there.");
const ARRIVED = N_("Your work is now in the new session. You can close this tab.");
const NOT_ARRIVED = N_("Your work has not arrived from the old session. Press “Save a backup” in the old tab, then restore it here.");
const NO_TAB = N_("This browser opened no new tab. Allow pop-ups, or save a backup and restore it in a new session.");
const PATIENCE = 4000;

export function sender(store) {
  const random = crypto.getRandomValues(new Uint32Array(4)).join("x");
  const tabs = new Set();
  // The new page complains of a missing backup only if it would have held work.
  const ticket = () => (hasWork() ? `work${random}` : random);

  addEventListener("message", ({ source, origin, data }) => {
    if (!tabs.has(source) || ![random, `work${random}`].includes(data?.ticket)) return;
    if (data.arrived) {
      tabs.delete(source);
      store.offerBackup(gettext(ARRIVED));
    } else source.postMessage({ ticket: data.ticket, backup: backupText() }, origin);
  });

  return {
    query: () => ({ carry: ticket() }),
    launch(address) {
      const tab = open(address);
      if (tab) tabs.add(tab);
      store.offerBackup(gettext(tab ? WAITING : NO_TAB));
    },
  };
}

// `onArrival` is called once the backup is restored.
export function receiveWork(store, onArrival) {
  const address = new URL(location);
  const ticket = address.searchParams.get("carry");
  if (!ticket) return;
  address.searchParams.delete("carry");
  history.replaceState(history.state, "", address);
  const complain = () => ticket.startsWith("work") && store.offerRestore(gettext(NOT_ARRIVED));
  const patience = setTimeout(complain, PATIENCE);

  addEventListener("message", function take({ source, origin, data }) {
    if (!source || source !== opener || data?.ticket !== ticket) return;
    removeEventListener("message", take);
    clearTimeout(patience);
    try {
      restore(String(data.backup));
    } catch (error) {
      return store.offerRestore(error.message);
    }
    source.postMessage({ ticket, arrived: true }, origin);
    onArrival();
  });
  // The old session's host is unknown, and the ticket is of use only to this tab.
  opener?.postMessage({ ticket }, "*");
}
