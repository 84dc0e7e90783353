// The teacher's notes in a second window. It is a blank page that we fill, so no address holds them.

import { CHANNEL, PRESSES } from "./present.js";

let opened;

// This runs in that window, from its text, so that it lasts when the first one goes to another page.
function follow(name, presses) {
  const channel = new BroadcastChannel(name), all = (selector) => [...document.querySelectorAll(selector)];
  let page, current;
  const press = (press) => page && channel.postMessage({ press, page });

  channel.onmessage = ({ data }) => {
    if (!("presenting" in data)) return;
    const notes = all("[data-note]");
    const note = notes.length === data.total ? notes.find((it) => it.dataset.note === data.step) : undefined;
    // Another tab may be presenting something else.
    if (!note && page && data.page !== page) return;
    page = note && data.page;
    for (const button of all("[data-press]")) button.hidden = !note;
    document.querySelector("[role=status]").hidden = Boolean(note);
    if (!note || note === current) return;
    current?.removeAttribute("aria-current");
    current = note;
    note.setAttribute("aria-current", "step");
    note.scrollIntoView();
  };
  for (const button of all("[data-press]")) button.onclick = () => press(button.dataset.press);
  addEventListener("keydown", (event) => {
    const pressed = ["advance", "retreat"].find((it) => presses[it].includes(event.key));
    if (!pressed || !page || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target.matches("button")) return;
    event.preventDefault();
    if (!event.repeat) press(pressed);
  });
  window.askAgain = () => channel.postMessage({ ask: true });
}

function fill(root, button) {
  const page = opened.document;
  if (!opened.askAgain) {
    page.documentElement.innerHTML = button.dataset.notesWindow;
    page.documentElement.lang = document.documentElement.lang;
    const textContent = `(${follow})(${JSON.stringify(CHANNEL)}, ${JSON.stringify(PRESSES)})`;
    page.body.append(Object.assign(page.createElement("script"), { textContent }));
  }
  page.querySelector("main").replaceChildren(...[...root.querySelectorAll("[data-note]")].map((it) => page.importNode(it, true)));
  opened.askAgain();
}

export function openNotesOn(root, { target }) {
  const button = root.querySelector("[data-notes-window]");
  if (!button) return;
  if (button.contains(target)) {
    opened = window.open("", "gofish-notes", "popup,width=620,height=760");
    if (!opened) return alert(button.dataset.blocked);
    opened.focus();
  } else if (!target.closest("[data-present]")) return;
  // Present brings a window that is open up to date, since the notes may have been edited.
  if (opened && !opened.closed) fill(root, button);
}
