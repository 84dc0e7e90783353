// Fills in the map of the course from what this device has earned.

import { lastPage, showEarned } from "../table/earned.js";
import { forgetEverything, withStorage } from "../table/storage.js";

const BIGGEST_SHOAL = 5;

const course = document.getElementById("course");
const all = (selector) => [...course.querySelectorAll(selector)];
const got = (element) => Number(element.closest("[data-has]").dataset.got ?? 0);
const hasAllOf = (part) => all(`${part} li[data-has]`).every(got);

// A page that has its own door is visited out of turn, so the voyage doesn't carry on from there.
function showWayOn() {
  const stops = all(".path li[data-has]");
  const from = stops.findIndex(({ dataset }) => dataset.name === lastPage() && !("door" in dataset));
  const next = stops.find((stop, at) => at >= from && !got(stop)) ?? stops.find((stop) => !got(stop));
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
