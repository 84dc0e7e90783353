// Where a table has got to: kept in the address, and in this browser for the next visit.

const OURS = "gofish ";
const FORGET = "Forget every game, lesson, puzzle and room that Go Fish keeps in this browser? You will lose your seat in any room, and any class that you host. This can’t be undone.";

// Where storage is blocked or full, the address alone keeps the place.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// One that comes in the query moves to the hash.
function placeInAddress(key) {
  let retry;
  return {
    read: () => new URLSearchParams(location.hash.slice(1)).get(key) ?? new URLSearchParams(location.search).get(key),
    write(link) {
      const url = new URL(location), marks = new URLSearchParams(url.hash.slice(1));
      marks.set(key, link);
      url.hash = marks;
      url.searchParams.delete(key);
      url.searchParams.delete("token");
      clearTimeout(retry);
      try {
        if (url.href !== location.href) history.replaceState(history.state, "", url);
      } catch {
        // Safari allows only so many changes of address a minute.
        retry = setTimeout(() => this.write(link), 1000);
      }
    },
  };
}

// A place that was played, and that something other than play replaces, is kept as the earlier one.
// `origin` changes when the notebook is edited, and the table then starts afresh.
export function placeInBrowser(name, origin) {
  const slot = OURS + name, notesSlot = `${slot} notes`;
  const stored = () => withStorage((storage) => storage.getItem(slot));
  const notes = () => ({ origin, played: true, ...withStorage((storage) => JSON.parse(storage.getItem(notesSlot))) });
  return {
    read: () => (notes().origin === origin ? stored() : null),
    earlier: () => notes().earlier,
    // `from` is the place that this one was played from, if it was.
    write(link, { from, played }) {
      const old = stored(), was = notes();
      const replaces = old && old !== from && old !== link;
      const earlier = replaces && was.played ? old : was.earlier;
      played ||= link === was.earlier || Boolean(old && !replaces && was.played);
      withStorage((storage) => {
        storage.setItem(slot, link);
        storage.setItem(notesSlot, JSON.stringify({ origin, played, earlier: earlier === link ? undefined : earlier }));
      });
    },
  };
}

// A page's bookmark, with its buttons under the table. Only a page that owns its address gives `key`.
export function keptPlace(root, { name, origin, key, address }) {
  const inAddress = key && placeInAddress(key), inBrowser = placeInBrowser(name, origin);
  const row = Object.assign(document.createElement("p"), { className: "gf-device", hidden: true });
  let page, start, here, forgotten;

  function button(textContent, onPress) {
    const onclick = (event) => event.detail > 1 || onPress();
    return row.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
  }

  function goTo(link) {
    page.open(link);
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  }

  const again = button("Start again", () => goTo(start));
  const back = button("Back to where I was", () => goTo(inBrowser.earlier()));
  button("Forget this device", () => {
    if (!confirm(FORGET)) return;
    withStorage((storage) => Object.keys(storage).forEach((slot) => slot.startsWith(OURS) && storage.removeItem(slot)));
    dispatchEvent(new Event("storage"));
    forgotten = true;
    goTo(start);
  });
  root.after(row);

  return {
    address,
    attach: (mounted) => (page = mounted),
    read: () => (inAddress && inAddress.read()) ?? inBrowser.read() ?? "",
    // Only the reply to an opening has a `start`.
    write(reply, played) {
      start = reply.start ?? start;
      forgotten &&= !played;
      if (inAddress) inAddress.write(reply.link);
      if (!forgotten) inBrowser.write(reply.link, { from: reply.start ? null : here, played });
      here = reply.link;
      row.hidden = false;
      again.hidden = !start || here === start;
      back.hidden = !inBrowser.earlier();
    },
  };
}
