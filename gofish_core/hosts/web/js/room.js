// Connects a page to a room on the server, and connects it again whenever the line drops.

const LINE_LOST = "The connection is lost. Your place is safe, and this page is trying to get back in.";
const NO_SERVER = "The room's server isn't answering. Check your connection and try again.";
const LONG_SILENCE = "The room's server hasn't answered for two minutes, and may have been stopped. Ask the host. This page keeps trying.";
const ROOM_VANISHED = "This room has gone: the host's session has ended. Ask the host for a new invite.";
const NO_SOCKETS = "This network seems to block WebSockets, which a room needs. Try another network.";
const NO_ROOMS = "No room can be opened here. If your Binder session has ended, launch a new one; on your own computer, use “gofish serve” or “gofish lab”.";
const TOO_BIG = 1009;
const VANISHED_AFTER = 8000;
const SILENT_AFTER = 120_000;

// Where storage is blocked or full, a slot lasts only as long as the page.
function roomSlot(name) {
  const key = `gofish ${name}`, spare = (window.gofishSpareSlots ??= new Map());
  return {
    read: () => spare.get(key) ?? withStorage((storage) => storage.getItem(key)),
    write(text) {
      withStorage((storage) => (text ? storage.setItem(key, text) : storage.removeItem(key)));
      spare.delete(key);
      if (text && this.read() !== text) spare.set(key, text);
    },
    forget(text) {
      if (this.read() === text) this.write(null);
    },
  };
}

const roomSecret = (base, code) => roomSlot(`room ${base} ${code}`);

// "here", "silent" (it may be restarting), or "vanished": something else now answers at its address.
// Once a session has ended, a hub sends its visitors elsewhere or says that there is no such page.
async function roomServerState(base) {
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

// Resolves to {code, secret}, or rejects with an Error whose message is for the user.
async function openRoom(base, kind, wishes) {
  const xsrf = document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "";
  const response = await fetch(`${base}gofish/rooms`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-XSRFToken": xsrf },
    body: JSON.stringify({ kind, wishes }),
  }).catch(() => Promise.reject(new Error(NO_SERVER)));
  const { code, secret, notice } = await response.json().catch(() => ({}));
  if (!code) throw new Error(notice ?? (response.status >= 500 ? NO_SERVER : NO_ROOMS));
  roomSecret(base, code).write(secret);
  if (kind === "friends") ownRoomSlot(base).write(`${code} ${location.pathname}`);
  return { code, secret };
}

const ownRoomSlot = (base) => roomSlot(`friends ${base}`);

// The room for friends that this browser opened last, and the page that it was opened from.
function ownRoom(base) {
  const [, code, from] = ownRoomSlot(base).read()?.match(/^(\w+) (\/(?:\w.*)?)$/) ?? [];
  return code && roomSecret(base, code).read() ? { code, from } : null;
}

// Call the result after each paint: while the host's room lasts, a link to it joins its button's row.
function wayBackToRoom(root, base) {
  let link;
  async function find() {
    const room = ownRoom(base);
    if (!room) return null;
    const href = `${base}gofish/join/${room.code}`;
    const { ok, status } = await fetch(href, { redirect: "manual" }).catch(() => ({}));
    if (status === 404) ownRoomSlot(base).write(null);
    if (!ok) return null;
    const target = root.closest(".jp-LabShell") ? "_blank" : "";
    // A paint leaves alone what is marked as a notice.
    return Object.assign(document.createElement("a"), { href, target, className: "gf-button gf-primary", textContent: "Back to your room", isNotice: true });
  }
  return async () => {
    const opener = () => root.querySelector('[data-open-room="friends"]');
    const found = opener() && (await (link ??= find()));
    if (found && !found.isConnected) opener()?.parentElement.append(found);
  };
}

// Resolves to the new guest's secret, or rejects like openRoom.
function joinRoom(base, code, name) {
  return new Promise((resolve, reject) => {
    const socket = roomSocket(base, code, { name });
    socket.onclose = async ({ code: cause }) => {
      const causes = { here: NO_SOCKETS, silent: NO_SERVER, vanished: ROOM_VANISHED };
      reject(new Error(cause === TOO_BIG ? "That is too long for a name." : causes[await roomServerState(base)]));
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

// onGone(reason) is called, after unmounting, when there is no way back in.
// onVanished(reason) is called when the server's address has gone, and with no reason if it comes back.
// The last action given to act() is sent again after a drop if it wasn't answered.
function mountRoom(root, { base, code, secret, ownsPage, onGone, onVanished }) {
  let socket, isIn, retryTimer, unanswered, failures = 0;
  let outage; // how the server has seemed since the line dropped, and from when
  const lost = [LINE_LOST, "Try now", connect];
  const stop = new AbortController();
  const page = mount(root, {
    send: (message) => isIn && socket.send(JSON.stringify(message)),
    ownsPage,
    bookmark: { read: () => "", write() {}, address: () => `${location.origin}${base}gofish/join/${code}` },
    lost,
    onSilence: connect,
  });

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
    if (state === "silent" && lost[0] === ROOM_VANISHED) return;
    page.lose((lost[0] = { here: NO_SOCKETS, silent: LONG_SILENCE, vanished: ROOM_VANISHED }[state]));
    onVanished?.(state === "vanished" ? ROOM_VANISHED : undefined);
  }

  function endOutage() {
    if (lost[0] === ROOM_VANISHED) onVanished?.();
    lost[0] = LINE_LOST;
    outage = null;
  }

  function connect() {
    hangUp();
    let refusal;
    socket = roomSocket(base, code, { secret });
    // A network that swallows packets never says so.
    retryTimer = setTimeout(() => (diagnose(), connect()), 2 * PATIENCE);
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      endOutage();
      if (reply.gone) {
        if (reply.forget) roomSecret(base, code).forget(secret);
        unmount();
        onGone?.(reply.gone);
      } else if (reply.welcome) {
        clearTimeout(retryTimer);
        isIn = true;
        failures = 0;
        page.reopen();
        if (reply.notice) page.tell(reply.notice);
        if (unanswered) page.send(unanswered);
      } else if (isIn) {
        page.receive(reply);
        if (!page.isWaiting()) unanswered = null;
      } else refusal = reply.notice;
    };
    socket.onclose = (event) => {
      hangUp();
      if (event.code === TOO_BIG) unanswered = null;
      page.lose(refusal);
      if (!refusal) diagnose();
      const longest = lost[0] === ROOM_VANISHED ? 15_000 : 3000;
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
