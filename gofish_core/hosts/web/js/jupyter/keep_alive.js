// Binder ends a session that hears nothing for ten minutes, and reading a page sends nothing.

import { xsrf } from "./internals.js";

const MINUTE = 60_000;
// A plan may lie open and untouched for a whole lesson. After that, its tab has been abandoned.
const LESSON = 90 * MINUTE;

export function keepAlive(base) {
  let lastUsed = Date.now();
  for (const type of ["pointerdown", "keydown", "wheel", "focus"]) {
    addEventListener(type, () => (lastUsed = Date.now()), { capture: true, passive: true });
  }
  setInterval(() => {
    if (Date.now() - lastUsed > LESSON) return;
    // If the server has gone, the next link that is followed says so.
    fetch(`${base}gofish/reading`, { headers: { "X-XSRFToken": xsrf() } }).catch(() => {});
  }, MINUTE);
}
