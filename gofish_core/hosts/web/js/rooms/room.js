// Connects a page to a room on the server, and connects it again whenever the line drops.

import { collect } from "../table/earned.js";
import { mount, PATIENCE } from "../table/page.js";
import { gettext, N_ } from "../table/words.js";
import { unconfirmedPresses } from "./presses.js";
import { roomSecret } from "./slots.js";

const LINE_LOST = N_("The connection is lost. Your place is safe, and this page is trying to get back in.");
export const NO_SERVER = N_("The room's server isn't answering. Check your connection and try again.");
const LONG_SILENCE = N_("The room's server hasn't answered for two minutes, and may have been stopped. Ask the host. This page keeps trying.");
const ROOM_VANISHED = N_("This room has gone: the host's session has ended. Ask the host for a new invite.");
const NO_SOCKETS = N_("This network seems to block WebSockets, which a room needs. Try another network.");
const TOO_BIG = 1009;
const VANISHED_AFTER = 8000;
const SILENT_AFTER = 120_000;

// "here", "silent" (it may be restarting), or "vanished": something else now answers at its address.
// Once a session has ended, a hub sends its visitors elsewhere or says that there is no such page.
export async function roomServerState(base) {
  const options = { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
  const { status } = await fetch(`${base}gofish/alive`, options).catch(() => ({ status: 503 }));
  if (status === 204) return "here";
  return status >= 500 || [408, 429].includes(status) ? "silent" : "vanished";
}

function roomSocket(base, code, greeting) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${base}gofish/rooms/${code}/socket`);
  socket.onopen = () => socket.send(JSON.stringify(greeting));
  return socket;
}

// Resolves to the new guest's secret, or rejects with an Error whose message is for the user.
export function joinRoom(base, code, name) {
  return new Promise((resolve, reject) => {
    const socket = roomSocket(base, code, { name });
    socket.onclose = async ({ code: cause }) => {
      const causes = { here: NO_SOCKETS, silent: NO_SERVER, vanished: ROOM_VANISHED };
      reject(new Error(cause === TOO_BIG ? gettext("That is too long for a name.") : gettext(causes[await roomServerState(base)])));
    };
    socket.onmessage = ({ data }) => {
      const { secret, notice, gone } = JSON.parse(data);
      socket.onclose = null;
      socket.close();
      if (!secret) return reject(new Error(notice ?? gone));
      roomSecret(base, code).write(secret);
      resolve(secret);
    };
  });
}

// onPaint() is called after each drawing.
// onGone(reason, cause) is called, after unmounting, when there is no way back in.
// onVanished(reason) is called when the server's address has gone, and with no reason if it comes back.
// The last action given to act() is sent again after a drop if it wasn't answered.
// What the page has open is opened again too: it starts from `place.link`, and each change goes to `place.keep`.
export function mountRoom(root, { base, code, secret, ownsPage, place = {}, onPaint, onGone, onVanished }) {
  let link = place.link ?? "";
  let socket, isIn, retryTimer, unanswered, failures = 0;
  let outage; // how the server has seemed since the line dropped, and from when
  let trouble = LINE_LOST;
  const lost = [gettext(trouble), gettext("Try now"), connect];
  const presses = unconfirmedPresses();
  let hasVanished = false;
  const stop = new AbortController();
  const page = mount(root, {
    send: (message) => isIn && socket.send(JSON.stringify(message)),
    ownsPage,
    bookmark: { read: () => link, write: keep, painted: () => collect(root), address: () => `${location.origin}${base}gofish/join/${code}` },
    lost,
    onSilence() {
      showLoss();
      connect();
    },
    onPress(action) {
      presses.add(action, { wasSent: isIn });
      if (!isIn) showLoss();
    },
  });

  function showLoss(cause = gettext(trouble)) {
    lost[0] = [cause, presses.whileCutOff()].filter(Boolean).join(" ");
    page.lose(lost[0]);
  }

  function keep(reply) {
    link = reply.link;
    try {
      place.keep?.(link);
    } catch {} // Storage is blocked or full.
  }

  function hangUp() {
    clearTimeout(retryTimer);
    isIn = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  // One odd answer proves nothing: a proxy may lose a route for a moment while a server restarts.
  async function diagnose() {
    const known = (outage ??= {});
    if (known.isAsking) return;
    known.isAsking = true;
    const state = await roomServerState(base);
    known.isAsking = false;
    if (known !== outage || stop.signal.aborted) return;
    if (state !== known.state) Object.assign(known, { state, since: Date.now() });
    if (Date.now() - known.since < (state === "silent" ? SILENT_AFTER : VANISHED_AFTER)) return;
    if (state === "silent" && hasVanished) return;
    hasVanished = state === "vanished";
    trouble = { here: NO_SOCKETS, silent: LONG_SILENCE, vanished: ROOM_VANISHED }[state];
    showLoss();
    onVanished?.(hasVanished ? gettext(trouble) : undefined);
  }

  function endOutage() {
    if (hasVanished) onVanished?.();
    hasVanished = false;
    trouble = LINE_LOST;
    lost[0] = gettext(trouble);
    outage = null;
  }

  function connect() {
    hangUp();
    let refusal;
    socket = roomSocket(base, code, { secret, invited: ownsPage });
    // A network that swallows packets never says so.
    retryTimer = setTimeout(() => (diagnose(), connect()), 2 * PATIENCE);
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      endOutage();
      if (reply.gone) {
        if (reply.cause !== "elsewhere") roomSecret(base, code).forget(secret);
        unmount();
        onGone?.(reply.gone, reply.cause);
      } else if (reply.welcome) {
        clearTimeout(retryTimer);
        isIn = true;
        failures = 0;
        page.reopen();
        const { again, notice } = presses.onReturn();
        page.tell([notice, reply.notice].filter(Boolean).join(" "));
        if (unanswered) page.send(unanswered);
        for (const action of again) page.send(action);
      } else if (isIn) {
        page.receive(reply);
        if (reply.html) onPaint?.();
        if (page.isWaiting()) return;
        unanswered = null;
        presses.confirm();
      } else refusal = reply.notice;
    };
    socket.onclose = (event) => {
      hangUp();
      if (event.code === TOO_BIG) unanswered = null;
      showLoss(refusal);
      if (!refusal) diagnose();
      const longest = hasVanished ? 15_000 : 3000;
      // At random, so that a whole class doesn't come back in the same instant.
      retryTimer = setTimeout(connect, Math.min(longest, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
    };
  }

  function unmount() {
    stop.abort();
    hangUp();
    page.unmount();
  }

  addEventListener("online", connect, { signal: stop.signal });
  addEventListener("offline", () => page.ping(), { signal: stop.signal });
  connect();
  return {
    unmount,
    act(action) {
      unanswered = action;
      if (isIn) page.send(action);
    },
  };
}
