// Stands in for Python until it has loaded, with the replies that it drew when the site was built.
// It only looks them up. What was not drawn waits, and Python is then told all that was played.

// Typing, a chosen value and a place are never given up for a later press.
const isPress = ({ action }) => action && !("form" in action || "value" in action);
export const unpacked = async (address) => new Response((await fetch(address)).body.pipeThrough(new DecompressionStream("gzip"))).text();

export function standIn(root, address, { receive, onWait }) {
  const played = [], waiting = [];
  let opening, here, chore, python, hasLoaded;

  function drawn({ open, action, private: kept, replaces }) {
    if (!opening || kept) return;
    if (Object.hasOwn(opening.entrances, open)) return opening.pages[opening.entrances[open]];
    if (replaces) return;
    if (action) return opening.pages[here?.next[JSON.stringify(action)]];
    return open ? opening.pages.find((it) => it.resumes && it.reply.link === open) : (here ?? opening.pages[0]);
  }

  function mark(action) {
    const sends = (control) => JSON.stringify(JSON.parse(control.dataset.do)) === JSON.stringify(action);
    for (const control of root.querySelectorAll("[data-do]")) control.toggleAttribute("data-waits", sends(control));
  }

  function answer() {
    if (python || !hasLoaded) return;
    for (let page; waiting.length && (page = drawn(waiting[0])); ) {
      const message = waiting.shift();
      const html = page.runs.flatMap(([first, length]) => opening.pieces.slice(first, first + length)).join("");
      played.push(message);
      here = page;
      receive({ ...page.reply, html, moment: 0, ...("open" in message && { start: opening.start }) });
    }
    mark(waiting.at(-1)?.action);
    onWait();
  }

  function send(message) {
    if (python) return python({ message });
    if (message.chore) return void (chore = message);
    // As with links while a page loads, a press takes the place of one that is still waiting.
    // So tapping again, or on something else, neither counts twice nor has to wait its turn.
    const givesWay = !message.ping && waiting.length && isPress(waiting.at(-1));
    if (givesWay) waiting.pop();
    if (!message.ping) waiting.push(message);
    if (givesWay || message.ping) queueMicrotask(() => receive({}));
    queueMicrotask(answer);
  }

  async function load() {
    // Without its opening, a table waits for Python.
    const fetched = (part) => part && unpacked(part).then(JSON.parse).catch(() => null);
    opening = await fetched(address);
    hasLoaded = true;
    answer();
    const rest = await fetched(opening?.rest);
    if (!rest) return;
    opening.pages.push(...rest.pages);
    opening.pieces.push(...rest.pieces);
    answer();
  }

  return {
    send,
    loaded: load(),
    isStarting: () => !python,
    isWaiting: () => waiting.length > 0,
    handOver(post) {
      python = post;
      if (here) post({ played: { messages: played, link: here.reply.link } });
      for (const message of [...waiting, chore].filter(Boolean)) post({ message });
      mark();
    },
  };
}
