// Fills in the map of the course from what this device has earned.

import { showEarned } from "../table/earned.js";
import { forgetEverything, withStorage } from "../table/storage.js";
import { nextStop } from "./onward.js";

const BIGGEST_SHOAL = 5;

const course = document.getElementById("course");
const all = (selector) => [...course.querySelectorAll(selector)];
const got = (element) => Number(element.closest("[data-has]").dataset.got ?? 0);
// No medal waits for an extra, so adding one takes no certificate away.
const hasAllOf = (part) => all(`${part} li[data-has]:not([data-extra])`).every(got);

function showWayOn() {
  const stops = all(".path li[data-has]");
  const next = nextStop(stops);
  all(".resume").forEach((link, at) => {
    link.hidden = stops[at] !== next;
    if (link.hidden) stops[at].firstElementChild.removeAttribute("aria-current");
    else stops[at].firstElementChild.setAttribute("aria-current", "step");
  });
}

function show() {
  showEarned(course);
  showWayOn();
  for (const count of all("[data-count]")) count.textContent = got(count);
  // Puzzles that are made on the spot, and lessons of a teacher's own, give stars beyond the total.
  for (const total of all("[data-total]")) total.hidden = got(total) > Number(total.dataset.total);
  for (const shoal of all(".shoal")) {
    const length = Math.min(got(shoal) || 1, BIGGEST_SHOAL);
    shoal.replaceChildren(...Array.from({ length }, () => shoal.firstElementChild.cloneNode(true)));
  }
  const medals = all("[data-all-of]").map((medal) => medal.classList.toggle("won", hasAllOf(medal.dataset.allOf)));
  course.toggleAttribute("data-finished", hasAllOf(".path"));
  course.toggleAttribute("data-crowned", medals.every(Boolean));
}

const isBlocked = !withStorage(Boolean);
document.getElementById("blocked").hidden = !isBlocked;
document.getElementById("print").onclick = () => print();
Object.assign(document.getElementById("forget"), {
  hidden: isBlocked,
  onclick({ target }) {
    if (!confirm(target.dataset.question)) return;
    forgetEverything();
    course.querySelector("input").value = "";
    show();
  },
});
addEventListener("storage", show);
addEventListener("pageshow", show);
show();
