// A page's socket to its kernel. It speaks just enough of Jupyter's protocol for our tables, which
// therefore need none of Voila's scripts: a megabyte, with time limits that a slow device misses.

const PROTOCOL = "v1.kernel.websocket.jupyter.org";
const LONGEST_PAUSE = 10_000;

// A frame is a count of offsets, the offsets, and the parts between them. Numbers take 8 bytes.
function toFrame(texts) {
  const parts = texts.map((text) => new TextEncoder().encode(text));
  const offsets = [8 * (parts.length + 2)];
  for (const part of parts) offsets.push(offsets.at(-1) + part.length);
  const frame = new Uint8Array(offsets.at(-1)), numbers = new DataView(frame.buffer);
  [offsets.length, ...offsets].forEach((number, at) => numbers.setUint32(8 * at, number, true));
  parts.forEach((part, at) => frame.set(part, offsets[at]));
  return frame;
}

function fromFrame(frame) {
  const offset = (at) => new DataView(frame).getUint32(8 * (at + 1), true);
  const part = (at) => JSON.parse(new TextDecoder().decode(frame.slice(offset(at), offset(at + 1))));
  return { type: part(1).msg_type, content: part(4) };
}

// Reconnects until it is closed. The server keeps what the session misses meanwhile.
export function connectKernel(address, { onOpen, onClose, onMessage }) {
  const session = crypto.getRandomValues(new Uint32Array(4)).join("-"), unsent = [];
  let socket, sent = 0, failures = 0, closed = false;

  function flush() {
    while (unsent.length && socket.readyState === WebSocket.OPEN) socket.send(unsent.shift());
  }

  function open() {
    if (closed) return;
    socket = new WebSocket(`${address.replace(/^http/, "ws")}/channels?session_id=${session}`, PROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => onMessage(fromFrame(data));
    socket.onopen = () => {
      failures = 0;
      flush();
      onOpen();
    };
    socket.onclose = () => {
      if (closed) return;
      setTimeout(open, Math.min(250 * 2 ** failures, LONGEST_PAUSE));
      onClose(++failures);
    };
  }

  open();
  return {
    send(type, content) {
      const header = { msg_id: `${session}-${sent++}`, msg_type: type, session, username: "", date: new Date(), version: "5.3" };
      unsent.push(toFrame(["shell", ...[header, {}, {}, content].map((part) => JSON.stringify(part))]));
      flush();
    },
    close() {
      closed = true;
      socket.close();
    },
  };
}

// What a table uses of a widget's model.
export function tableModel(kernel, id, settings) {
  const listeners = new Set();
  return {
    get: (name) => ({ settings })[name],
    send: (content) => kernel.send("comm_msg", { comm_id: id, data: { method: "custom", content } }),
    on: (_event, listener) => listeners.add(listener),
    off: (_event, listener) => listeners.delete(listener),
    hear({ comm_id, data }) {
      if (comm_id === id && data.method === "custom") for (const listener of listeners) listener(data.content);
    },
  };
}
