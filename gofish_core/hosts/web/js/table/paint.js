// Turns new HTML into the smallest change to the page, so that focus and typing survive.

import { fit } from "./fit.js";
import { followFocus } from "./focus.js";

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function morphChildren(parent, fresh) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (node.isNotice) continue;
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let place = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old) morph(old, node);
    // Moving an element would take its focus away, so the text before it moves instead.
    if (old instanceof Element) while (place && !(place instanceof Element)) place = place.nextSibling;
    if (old && old === place) place = place.nextSibling;
    else parent.insertBefore(old ?? node, place);
  }
}

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const typed = old.matches("input, textarea") && old.defaultValue === fresh.defaultValue && !("behind" in old.dataset);
  // A field that missed a change takes the next value, even one that it was drawn with before.
  if (old.form?.isAhead) return void (old.matches("input, textarea") && old.toggleAttribute("data-behind", !typed));
  const chosen = old.matches("select") && fresh.value;
  const value = fresh.value;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (chosen !== false) old.value = chosen;
  else if (old.matches("[type=checkbox], [type=radio]")) old.checked = fresh.checked;
  else if (old.matches("input, textarea") && !typed && !old.matches("[type=range]:active")) old.value = value;
}

const centre = (node) => {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
};

// A card flies from where it was, or else from the spot that it says it came from.
function fly(root, before) {
  const flights = [...root.querySelectorAll(".gf-hand [data-card], [data-from]")].map((card) => {
    const spot = root.querySelector(`[data-spot="${card.dataset.from}"]`);
    return [card, before.get(card.dataset.card) ?? (spot && centre(spot)), centre(card)];
  });
  // Everything is measured first: a measurement after an animation has begun costs a whole layout.
  const scale = root.style.getPropertyValue("--scale") || 1;
  for (const [card, from, to] of flights) {
    if (!from || Math.hypot(from[0] - to[0], from[1] - to[1]) < 2) continue;
    const zIndex = card.dataset.from ? 5 : "auto";
    const transform = `translate(${(from[0] - to[0]) / scale}px, ${(from[1] - to[1]) / scale}px)`;
    card.animate([{ transform, zIndex }, { transform: "none", zIndex }], {
      duration: card.dataset.from ? 420 : 200,
      easing: "cubic-bezier(.3, .7, .3, 1)",
    });
  }
}

// The page knows the course, so it has the last word on where a lesson leads.
function leadOnward(fresh) {
  const onward = document.getElementById("onward"), written = fresh.querySelector("a[rel=next]");
  if (!onward || !written) return;
  written.setAttribute("href", onward.getAttribute("href"));
  written.textContent = onward.textContent;
}

export function paint(root, html, ownsPage) {
  const moment = () => root.querySelector("[data-moment]")?.dataset.moment;
  const placeFocus = followFocus(root, ownsPage);
  const last = moment();
  const screen = root.querySelector("[data-screen]") ?? root.querySelector(":scope > [data-key]");
  const { top, bottom } = root.getBoundingClientRect();
  const before = new Map([...root.querySelectorAll("[data-card]")].map((card) => [card.dataset.card, centre(card)]));
  const template = document.createElement("template");
  template.innerHTML = html;
  leadOnward(template.content);

  // Closing a dialog before it goes hands focus back to the button that opened it.
  const dialog = root.querySelector("dialog");
  if (dialog && dialog.dataset.key !== template.content.querySelector("dialog")?.dataset.key) dialog.close();
  morphChildren(root, template.content);
  fit(root, Math.abs(moment() - last) <= 1);
  // A screen chosen from far down the last one starts at its top.
  if (screen && !screen.isConnected && top < 0 && bottom > 0) root.scrollIntoView();
  root.querySelector("dialog:not([open], fieldset:disabled *)")?.showModal();
  placeFocus();

  if (moment() === last) return;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!still && Math.abs(moment() - last) === 1) fly(root, before);
}

// Scrolls the log, but never the page.
export function keepInSight(root) {
  // A grid that the question is about comes before whatever stands above it.
  for (const grid of root.querySelectorAll("[data-subject] .gf-gridded")) {
    const scroller = grid.closest("[data-scroller]");
    if (grid.offsetTop + grid.offsetHeight > scroller.clientHeight) scroller.scrollTop = grid.offsetTop;
  }
  for (const line of root.querySelectorAll("[data-in-sight]")) {
    const scroller = line.closest("[data-scroller]");
    const top = line.offsetTop - scroller.scrollTop;
    if (top < 0 || top + line.offsetHeight > scroller.clientHeight) {
      scroller.scrollTop = line.offsetTop - scroller.clientHeight / 2;
    }
  }
}
