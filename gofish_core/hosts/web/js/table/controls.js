// Hears a table's buttons, fields and forms, and calls onUse(element, extra) for each one used.

import { tellIfTooLong } from "../links/too_long.js";
import { gettext, language } from "./words.js";

const TYPING_PAUSE = 250;

export function listenToControls(root, { listen, onUse, isWaiting, isLost, tell }) {
  let unsent, typingTimer, held, queued;

  function use(element, extra) {
    sendTyping();
    onUse(element, extra);
  }

  function sendTyping() {
    const form = unsent;
    unsent = clearTimeout(typingTimer);
    if (form) use(form, { form: Object.fromEntries(new FormData(form)) });
  }

  // What acts on the drawing, or leaves it, waits until the last keystroke or press is in it.
  function holdsBack(event, readers) {
    const reader = event.target.closest?.(readers);
    if (!reader || isLost() || !(unsent || isWaiting()) || (reader.href && !root.querySelector("[data-live]"))) return false;
    event.preventDefault();
    event.stopImmediatePropagation();
    held = reader;
    sendTyping();
    return true;
  }

  listen(document, "click", (event) => event.ctrlKey || event.metaKey || event.shiftKey || event.target.closest?.(".gf") || holdsBack(event, "a[href]"));

  listen(root, "click", (event) => {
    // The browser would follow a link, or send a form, on both halves of a double click.
    if (event.detail > 1 && event.target.closest("a[href], form button") && !event.target.closest("[data-repeat]")) return void event.preventDefault();
    if (holdsBack(event, "a[href], [data-copy], [data-print], [data-open-room]")) return;
    const copy = event.target.closest("[data-copy]");
    if (copy) return void copyField(copy, tell);
    if (event.target.closest("[data-print]")) return void window.print();
    const button = event.target.closest("button[data-do]") ?? event.target.closest("[data-taps]")?.querySelector("button[data-do]");
    if (!button || button.ariaDisabled === "true") return;
    // The second half of a double click would land on whatever the first half put there.
    if (event.detail > 1 && !button.closest("[data-repeat]")) return;
    use(button);
  });

  listen(root, "copy", ({ target }) => target.readOnly && tellIfTooLong(target.value, tell));

  listen(root, "input", ({ target }) => {
    if (target.form?.matches("[data-live]")) {
      clearTimeout(typingTimer);
      (unsent = target.form).isAhead = true;
      typingTimer = setTimeout(sendTyping, TYPING_PAUSE);
    }
    if (!target.matches("[type=range][data-do]")) return;
    // While dragging, only the latest place matters.
    if (isWaiting()) queued = [target, { value: target.valueAsNumber }];
    else use(target, { value: target.valueAsNumber });
  });

  listen(root, "change", ({ target }) => {
    if (target.matches("select[data-do]")) use(target, { value: target.value });
    if (!target.matches("[type=file][data-do]") || !target.files.length) return;
    const [file] = target.files, limit = Number(target.dataset.maxBytes);
    if (file.size > limit) tell(gettext("{file} is too big to open: the limit is {limit} bytes.", { file: file.name, limit: limit.toLocaleString(language()) }));
    else {
      const reader = new FileReader();
      reader.onload = () => use(target, { value: reader.result.split(",")[1] ?? "" });
      reader.readAsDataURL(file);
    }
    target.value = "";
  });

  listen(root, "submit", (event) => {
    event.preventDefault();
    // Before Safari 16.4, FormData leaves out the button that was pressed.
    const { name, value } = event.submitter ?? {};
    use(event.target, { form: { ...Object.fromEntries(new FormData(event.target)), ...(name && { [name]: value }) } });
  });

  listen(root, "cancel", (event) => {
    if (!event.target.matches("dialog")) return;
    event.preventDefault();
    event.target.querySelector("[data-close]").click();
  }, { capture: true });

  return {
    // Typing that Python has not accepted yet must not be painted over.
    acceptTyping() {
      if (!unsent) for (const form of root.querySelectorAll("[data-live]")) form.isAhead = false;
    },
    // Does what had to wait for the last reply. True if a slider had moved on meanwhile.
    catchUp(wasRefused) {
      const pressed = held, slid = queued;
      held = queued = null;
      if (pressed?.isConnected && !wasRefused) pressed.click();
      if (slid) use(...slid);
      return Boolean(slid);
    },
    stop: () => clearTimeout(typingTimer),
  };
}

async function copyField(button, tell) {
  const field = button.parentElement.querySelector("input");
  field.select();
  // Without https there is no clipboard, and Safari may refuse it. The text is then ready to copy.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied ? gettext("Copied") : gettext("Now copy it");
  tellIfTooLong(field.value, tell);
}
