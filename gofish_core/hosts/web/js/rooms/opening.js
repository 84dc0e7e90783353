// The host's side of a room: opening one from a table, and finding the way back to it.

import { isInLab, xsrf } from "../jupyter/internals.js";
import { gettext, N_ } from "../table/words.js";
import { NO_SERVER } from "./room.js";
import { ownRoom, ownRoomSlot, roomSecret } from "./slots.js";

const NO_ROOMS = N_("No room can be opened here. If your Binder session has ended, launch a new one; on your own computer, use “gofish serve” or “gofish lab”.");

// Resolves to {code, secret}, or rejects with an Error whose message is for the user.
export async function openRoom(base, kind, wishes) {
  const response = await fetch(`${base}gofish/rooms`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-XSRFToken": xsrf() },
    body: JSON.stringify({ kind, wishes }),
  }).catch(() => Promise.reject(new Error(gettext(NO_SERVER))));
  const { code, secret, notice } = await response.json().catch(() => ({}));
  if (!code) throw new Error(notice ?? gettext(response.status >= 500 ? NO_SERVER : NO_ROOMS));
  roomSecret(base, code).write(secret);
  if (kind === "friends") ownRoomSlot(base).write(`${code} ${location.pathname}`);
  return { code, secret };
}

// Call the result after each paint: while the host's room lasts, a link to it joins the table's choices.
export function wayBackToRoom(root, base) {
  let link;
  async function find() {
    const room = ownRoom(base);
    if (!room) return null;
    const href = `${base}gofish/join/${room.code}`;
    const { ok, status } = await fetch(href, { redirect: "manual" }).catch(() => ({}));
    if (status === 404) ownRoomSlot(base).write(null);
    if (!ok) return null;
    const target = isInLab(root) ? "_blank" : "";
    // A paint leaves alone what is marked as a notice.
    return Object.assign(document.createElement("a"), { href, target, className: "gf-button gf-primary", textContent: gettext("Back to your room"), isNotice: true });
  }
  return async () => {
    const found = root.querySelector('[data-open-room="friends"]') && (await (link ??= find()));
    if (found && !found.isConnected) root.querySelector(".gf-choices")?.append(found);
  };
}
