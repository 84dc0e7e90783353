// While a slide is up, a clicker's keys are the slide's whatever has the focus, and other windows hear where it is.

export const CHANNEL = "gofish-presenting";
export const PRESSES = {
  advance: ["PageDown", "ArrowRight", "ArrowDown", " "],
  retreat: ["PageUp", "ArrowLeft", "ArrowUp", "Backspace"],
  exit: ["Escape"],
};

export function presentingOn(root, { listen, isWaiting, start }) {
  const channel = new BroadcastChannel(CHANNEL), slide = () => root.querySelector(".gf-present");
  const screen = document.documentElement;
  let link, wasUp, justLeft, hasFilled, isShrinking;

  // A browser allows this only on a press, and a slide fills the window without it.
  function fillScreen() {
    hasFilled = true;
    if (!document.fullscreenElement) screen.requestFullscreen?.().catch(() => {});
  }

  const press = (name) => root.querySelector(`.gf-present > [data-${name}]`)?.click();

  function announce() {
    const { step, number, total, revealed } = slide()?.dataset ?? {};
    channel.postMessage({ page: location.pathname, presenting: Boolean(slide()), step, number: Number(number), total: Number(total), revealed: revealed === "true", link });
  }

  listen(channel, "message", ({ data }) => {
    if (!slide() || (data.page && data.page !== location.pathname)) return;
    if (data.ask) announce();
    if (["advance", "retreat"].includes(data.press)) press(data.press);
  });
  listen(root, "click", ({ target }) => target.closest("[data-present]") && fillScreen());

  // A clicker's start button sends F5 and Escape in turn, and its blank button B or a full stop.
  listen(window, "keydown", (event) => {
    const { key, code } = event, isUp = slide();
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (!isUp && !(justLeft && key === "F5")) return;
    const blanks = ["b", "B", "."].includes(key) || ["KeyB", "Period"].includes(code);
    const name = Object.keys(PRESSES).find((it) => PRESSES[it].includes(key));
    if (!name && !blanks && key !== "F5") return;
    if (key === " " && event.target.matches?.("button:focus-visible:not([data-home])")) return;
    event.preventDefault();
    event.stopPropagation();
    // A slide that a link or a reload opened has had no press until now.
    if (key === "F5" || !(hasFilled || name === "exit")) fillScreen();
    if (!isUp) start();
    if (blanks || root.hasAttribute("data-blank")) root.toggleAttribute("data-blank");
    else if (name && !(event.repeat && isWaiting())) press(name);
  }, { capture: true });
  // In full screen the browser keeps Escape to itself. Our own way out takes time, and must not end a slide begun since.
  listen(document, "fullscreenchange", () => {
    if (!document.fullscreenElement && document.hasFocus() && !isShrinking) press("exit");
    isShrinking = false;
  });
  listen(root, "pointerup", () => root.removeAttribute("data-blank"));

  return {
    painted(reply) {
      const isUp = Boolean(slide());
      link = reply.link ?? link;
      if (!reply.worked) justLeft = wasUp && !isUp;
      if (isUp || wasUp) announce();
      if (wasUp && !isUp && document.fullscreenElement === screen) {
        isShrinking = true;
        document.exitFullscreen();
      }
      wasUp = isUp;
    },
    // What the slide had reached is on show, but the learner didn't earn it.
    justLeft: () => justLeft,
    stop: () => channel.close(),
  };
}
