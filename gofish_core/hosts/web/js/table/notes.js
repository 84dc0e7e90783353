// The teacher's notes in a second window. It is a blank page that we fill, so no address holds
// them. They travel over a channel, since a page that reloads loses its hold on the window.

import { CHANNEL, clickerPress } from "./present.js";

// This runs in that window, from its text, so that it lasts when the first one goes elsewhere.
function follow(channelName, pressOf) {
  const channel = new BroadcastChannel(channelName);
  const all = (selector) => [...document.querySelectorAll(selector)];
  let owner; // the only page whose slides these notes can be for, if there is one
  let followed; // the page that is presenting them
  let current;
  const press = (name) => followed && channel.postMessage({ press: name, page: followed });

  function setFollowed(page) {
    followed = page;
    for (const button of all("[data-press]")) button.hidden = !page;
    document.querySelector("[role=status]").hidden = Boolean(page);
  }

  function takeNotes({ notes, from, staysOnPage }) {
    // A page with no notes clears only those that it sent.
    if (!notes && from !== owner) return;
    owner = staysOnPage ? from : undefined;
    document.querySelector("main").innerHTML = notes;
    setFollowed(undefined);
    channel.postMessage({ ask: true });
  }

  function takeSlide({ page, presenting, step, total, blank }) {
    if (owner && page !== owner) return;
    const notes = all("[data-note]");
    const note = notes.length === total && notes.find((it) => it.dataset.note === step);
    const fits = presenting && (note || !notes.length);
    // Another tab may be presenting something else.
    if (!fits && page !== followed) return;
    setFollowed(fits ? page : undefined);
    document.querySelector("[data-press=blank]").setAttribute("aria-pressed", blank);
    if (!note || note === current) return;
    current?.removeAttribute("aria-current");
    current = note;
    note.setAttribute("aria-current", "step");
    note.scrollIntoView();
  }

  channel.onmessage = ({ data }) => {
    if ("notes" in data) takeNotes(data);
    if ("presenting" in data) takeSlide(data);
  };
  for (const button of all("[data-press]")) button.onclick = () => press(button.dataset.press);
  addEventListener("keydown", (event) => {
    const name = pressOf(event);
    // A clicker's F5 would reload this window, and leave it empty.
    if (name === "start") event.preventDefault();
    if (!name || !followed) return;
    if (event.key === " " && event.target.matches("button")) return;
    event.preventDefault();
    if (!event.repeat) press(name);
  });
  window.isFollowing = true;
}

function openWindow(button) {
  const opened = window.open("", "gofish-notes", "popup,width=620,height=760");
  if (!opened) return alert(button.dataset.blocked);
  opened.focus();
  if (opened.isFollowing) return;
  const page = opened.document;
  page.documentElement.innerHTML = button.dataset.notesWindow;
  page.documentElement.lang = document.documentElement.lang;
  const textContent = `(${follow})(${JSON.stringify(CHANNEL)}, ${clickerPress})`;
  page.body.append(Object.assign(page.createElement("script"), { textContent }));
}

function sendNotes(root) {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage({
    notes: [...root.querySelectorAll("[data-note]")].map((it) => it.outerHTML).join(""),
    from: location.pathname,
    // A plan's slides open on another page, and its steps' ids are its alone.
    // Teachers' lessons all number their steps alike.
    staysOnPage: !root.querySelector("a[data-present]"),
  });
  channel.close();
}

// Present sends the notes too, since they may have been edited, or be another lesson's.
export function openNotesOn(root, { target }) {
  const button = target.closest("[data-notes-window]");
  if (button) openWindow(button);
  if (button || target.closest("[data-present]")) sendNotes(root);
}
