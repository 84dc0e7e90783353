// The page that an invite opens: asks for a name once, then shows the room.

import { offerLanguages } from "../table/language.js";
import { joinRoom, mountRoom } from "./room.js";
import { ownRoom, roomSecret } from "./slots.js";

const { base, code } = document.body.dataset;
const [door, joining, problem, gone, roomRoot] = ["door", "join", "problem", "gone", "room"].map((id) => document.getElementById(id));

function enter(secret) {
  door.hidden = true;
  mountRoom(roomRoot, { base, code, secret, ownsPage: true, onGone, onVanished });
}

// The door with a reason on it, or with none the room again.
function showReason(reason) {
  if (reason) roomRoot.querySelector("dialog")?.close();
  roomRoot.hidden = Boolean(reason);
  door.querySelector("form").hidden = true;
  door.hidden = gone.hidden = !reason;
  gone.querySelector("h2").textContent = reason ?? "";
}

function onGone(reason, cause) {
  showReason(reason);
  document.getElementById("again").hidden = ["closed", "lost"].includes(cause);
  roomRoot.remove();
}

// Every link on this page would lead to the address that has gone.
function onVanished(reason) {
  showReason(reason);
  document.body.toggleAttribute("data-vanished", Boolean(reason));
}

joining?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = joining.querySelector("button"), field = joining.querySelector("input");
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  problem.textContent = "";
  try {
    enter(await joinRoom(base, code, field.value));
  } catch (refusal) {
    problem.textContent = refusal.message;
    field.focus();
  }
  button.ariaDisabled = "false";
});

offerLanguages();

const opened = ownRoom(base), wayOut = document.getElementById("way-out");
if (opened?.code === code && wayOut) Object.assign(wayOut, { href: opened.from, hidden: false });

const keptSecret = code && roomSecret(base, code).read();
if (keptSecret) enter(keptSecret);
else {
  door.hidden = false;
  door.querySelector("input").focus();
}
