// While a slide is up, a clicker's keys are the slide's whatever has the focus, the screen stays
// awake, and other windows hear where it is.

export const CHANNEL = "gofish-presenting";

// What a clicker's key means. Its start button sends F5 and Escape in turn.
// The notes window runs this from its text, so it may use nothing outside itself.
export function clickerPress({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (["KeyB", "Period"].includes(code)) return "blank";
  const presses = {
    advance: ["PageDown", "ArrowRight", "ArrowDown", " "],
    retreat: ["PageUp", "ArrowLeft", "ArrowUp", "Backspace"],
    blank: ["b", "B", "."],
    start: ["F5"],
    exit: ["Escape"],
  };
  return Object.keys(presses).find((name) => presses[name].includes(key));
}

// A field keeps the keys that type and edit. Its arrows are the clicker's while it is empty.
function isTyping({ key, target }) {
  if (!target.matches?.("input") || ["PageUp", "PageDown", "F5", "Escape"].includes(key)) {
    return false;
  }
  return !key.startsWith("Arrow") || target.value !== "";
}

// Returns a function that takes or gives up the lock, as isWanted() now says.
function wakeLockWhile(isWanted) {
  let lock;
  let settled = Promise.resolve();

  async function update() {
    const isHeld = Boolean(lock) && !lock.released;
    if (isHeld && !isWanted()) await lock.release();
    if (!isHeld && isWanted()) lock = await navigator.wakeLock?.request("screen");
  }

  // One change at a time. A browser may refuse, as on a low battery.
  return () => {
    settled = settled.then(update).catch(() => {});
  };
}

export function presentingOn(root, { listen, isWaiting, start }) {
  const channel = new BroadcastChannel(CHANNEL);
  const screen = document.documentElement;
  const slide = () => root.querySelector(".gf-present");
  const isBlank = () => root.hasAttribute("data-blank");
  let link, wasUp, justLeft, hasFilled, isShrinking;
  const updateWakeLock = wakeLockWhile(() => wasUp && !document.hidden);

  // A browser allows this only on a press, and a slide fills the window without it.
  function fillScreen() {
    hasFilled = true;
    if (!document.fullscreenElement) screen.requestFullscreen?.().catch(() => {});
  }

  function announce() {
    const { step, number, total, revealed } = slide()?.dataset ?? {};
    channel.postMessage({
      page: location.pathname,
      presenting: Boolean(slide()),
      step,
      number: Number(number),
      total: Number(total),
      revealed: revealed === "true",
      blank: isBlank(),
      link,
    });
  }

  function toggleBlank() {
    root.toggleAttribute("data-blank");
    announce();
  }

  const click = (name) => root.querySelector(`.gf-present > [data-${name}]`)?.click();

  // On a blank screen, a press only brings the slide back.
  function press(name) {
    if (name === "blank" || isBlank()) toggleBlank();
    else click(name);
  }

  listen(channel, "message", ({ data }) => {
    if (!slide() || (data.page && data.page !== location.pathname)) return;
    if (data.ask) announce();
    if (["advance", "retreat", "blank"].includes(data.press)) press(data.press);
  });
  listen(root, "click", ({ target }) => target.closest("[data-present]") && fillScreen());

  function onKey(event) {
    const name = clickerPress(event);
    if (!name || isTyping(event) || document.querySelector("dialog[open]")) return;
    if (!slide() && !(justLeft && name === "start")) return;
    const isOnButton = event.target.matches?.("button:focus-visible:not([data-home])");
    if (event.key === " " && isOnButton) return;
    event.preventDefault();
    event.stopPropagation();
    // A slide that a link or a reload opened has had no press until now.
    if (name === "start" || !(hasFilled || name === "exit")) fillScreen();
    if (!slide()) start();
    if (!(event.repeat && isWaiting())) press(name);
  }
  listen(window, "keydown", onKey, { capture: true });

  // In full screen the browser keeps Escape to itself.
  // Our own way out takes time, and must not end a slide begun since.
  listen(document, "fullscreenchange", () => {
    if (!document.fullscreenElement && document.hasFocus() && !isShrinking) click("exit");
    isShrinking = false;
  });
  listen(root, "pointerup", () => isBlank() && toggleBlank());
  // The browser takes the lock away from a hidden tab.
  listen(document, "visibilitychange", updateWakeLock);

  return {
    painted(reply) {
      const isUp = Boolean(slide());
      link = reply.link ?? link;
      if (!reply.worked) justLeft = wasUp && !isUp;
      if (!isUp) root.removeAttribute("data-blank");
      if (isUp || wasUp) announce();
      if (wasUp && !isUp && document.fullscreenElement === screen) {
        isShrinking = true;
        document.exitFullscreen();
      }
      wasUp = isUp;
      updateWakeLock();
    },
    // What the slide had reached is on show, but the learner didn't earn it.
    justLeft: () => justLeft,
    stop() {
      channel.close();
      wasUp = false;
      updateWakeLock();
    },
  };
}
