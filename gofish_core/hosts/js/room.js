// Connects a page to a room on the server, and connects it again whenever the line drops.

const LINE_LOST = "The connection is lost. Your place is safe, and this page is trying to get back in.";
const NO_SERVER = "The room's server isn't answering. Check your connection and try again.";
const TOO_BIG = 1009;

// Where storage is blocked, a place lasts only as long as the page.
function roomSecret(base, code) {
  const slot = `gofish room ${base} ${code}`;
  const attempt = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  return {
    read: () => attempt(() => localStorage.getItem(slot)),
    write: (secret) => attempt(() => localStorage.setItem(slot, secret)),
    forget: (secret) => attempt(() => localStorage.getItem(slot) === secret && localStorage.removeItem(slot)),
  };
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
  if (!code) throw new Error(notice ?? "This server has no rooms. Start Go Fish with “gofish serve” or “gofish lab”.");
  roomSecret(base, code).write(secret);
  return { code, secret };
}

// Resolves to the new guest's secret, or rejects like openRoom.
function joinRoom(base, code, name) {
  return new Promise((resolve, reject) => {
    const socket = roomSocket(base, code, { name });
    socket.onclose = ({ code: cause }) => reject(new Error(cause === TOO_BIG ? "That is too long for a name." : NO_SERVER));
    socket.onmessage = ({ data }) => {
      const { secret, notice, gone } = JSON.parse(data);
      socket.close();
      if (!secret) return reject(new Error(notice ?? gone));
      roomSecret(base, code).write(secret);
      resolve(secret);
    };
  });
}

// onGone(reason) is called, after unmounting, when there is no way back in.
// The last action given to act() is sent again after a drop if it wasn't answered.
function mountRoom(root, { base, code, secret, ownsPage, onGone }) {
  let socket, isIn, retryTimer, unanswered, failures = 0;
  const stop = new AbortController();
  const page = mount(root, {
    send: (message) => isIn && socket.send(JSON.stringify(message)),
    ownsPage,
    bookmark: { read: () => "", write() {}, address: () => `${location.origin}${base}gofish/join/${code}` },
    lost: [LINE_LOST, "Try now", connect],
    onSilence: connect,
  });

  function hangUp() {
    clearTimeout(retryTimer);
    isIn = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function connect() {
    hangUp();
    let refusal;
    socket = roomSocket(base, code, { secret });
    // A network that swallows packets never says so.
    retryTimer = setTimeout(connect, 2 * PATIENCE);
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.gone) {
        if (reply.forget) roomSecret(base, code).forget(secret);
        unmount();
        onGone?.(reply.gone);
      } else if (reply.welcome) {
        clearTimeout(retryTimer);
        isIn = true;
        failures = 0;
        page.reopen();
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
      // At random, so that a whole class doesn't come back in the same instant.
      retryTimer = setTimeout(connect, Math.min(3000, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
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
