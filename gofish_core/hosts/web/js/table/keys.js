// Presses the button that lists a key in its data-keys.

export function listenToKeys(root, { listen, ownsPage, isWaiting }) {
  let tabbed;
  listen(document, "pointerdown", () => (tabbed = false));
  listen(document, "keyup", ({ key }) => (tabbed ||= key === "Tab"));
  listen(ownsPage ? document : root, "keydown", (event) => {
    const { target } = event, key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || root.querySelector("dialog[open]")) return;
    if (!root.contains(target) && (target.closest(".gf") || root !== document.querySelector(".gf:has([data-home])"))) return;
    // A clicker sends PageUp and PageDown, and must work whatever was touched last.
    if (target.matches("textarea, select, input") && !key.startsWith("Page")) return;
    // Space presses a button that was reached with Tab. After a click or a shortcut it steps.
    if (key === "Space" && (tabbed || target.matches("[data-first]")) && target.matches("button, summary")) return;
    const button = [...root.querySelectorAll("[data-keys]")].find((it) => it.dataset.keys.split(" ").includes(key));
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat && isWaiting()) return;
    tabbed = false;
    button.focus({ preventScroll: true });
    button.click();
  });
}
