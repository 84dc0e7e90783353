// A table's place in the page's address. One that comes in the query moves to the hash.

import { era, isOver } from "../table/storage.js";

// `endOf(line)` gives the latest place in a line of play: see places.js.
export function placeInAddress(key, endOf) {
  const [arrival] = performance.getEntriesByType("navigation");
  let cameBack = arrival?.type === "back_forward" || history.state?.cameBack;
  let retry;
  addEventListener("popstate", () => (cameBack = true));
  addEventListener("pageshow", (event) => (cameBack ||= event.persisted));

  function marks() {
    const isForgotten = isOver(history.state?.era ?? era());
    return new URLSearchParams(isForgotten ? "" : location.hash.slice(1));
  }

  function write(link, line) {
    const url = new URL(location);
    const updated = marks();
    updated.set(key, link);
    url.hash = updated;
    url.searchParams.delete(key);
    url.searchParams.delete("token");
    const lines = { ...history.state?.lines, [key]: line };
    const state = { ...history.state, era: era(), lines, cameBack: false };
    const isSame = JSON.stringify(state) === JSON.stringify(history.state);
    cameBack = false;
    clearTimeout(retry);
    try {
      if (url.href !== location.href || !isSame) history.replaceState(state, "", url);
    } catch {
      // Safari allows only so many changes of address a minute.
      retry = setTimeout(write, 1000, link, line);
    }
  }

  function read() {
    // The browser's history holds the place as it was left, and play may have gone on since.
    const line = history.state?.lines?.[key];
    const latest = cameBack && line !== undefined && marks().has(key) && endOf(line);
    if (latest) write(latest, line);
    return latest || (marks().get(key) ?? new URLSearchParams(location.search).get(key));
  }

  return { read, write };
}
