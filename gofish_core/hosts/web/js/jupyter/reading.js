// A page with no table fetches the teacher's panel only while this browser hosts a class.

import { classSlot } from "../rooms/slots.js";

export function offerPanel(base, scriptAddress, stylesAddress) {
  let isLoaded = Boolean(document.querySelector(".live[data-settings]")); // A table brings its own.
  async function load() {
    if (isLoaded || !classSlot(base).read()) return;
    isLoaded = true;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: stylesAddress });
    const styled = new Promise((onload) => document.head.append(Object.assign(link, { onload })));
    const [script] = await Promise.all([import(scriptAddress), styled]);
    script.default.teachWithoutTable(base);
  }
  addEventListener("storage", load);
  addEventListener("pageshow", load);
  load();
}
