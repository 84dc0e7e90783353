// Once the first game is won, the front page's button carries on with the child's games.
// A button that a teacher has pointed at another lesson carries on with the lessons.

import { showEarned } from "../table/earned.js";
import { nextGame, nextStop } from "./onward.js";

const button = document.querySelector(".front"), label = button.querySelector(".go"), course = document.getElementById("stops");
const start = { address: button.getAttribute("href"), label: label.textContent };

function show() {
  showEarned(course);
  const stops = [...course.querySelectorAll("[data-has]")];
  const isWon = stops.some(({ dataset }) => dataset.got && dataset.name === course.dataset.start);
  const next = course.querySelector("[data-replay]") ? nextGame : nextStop;
  const onward = isWon && (next(stops) ?? course.querySelector("[data-map]"));
  button.setAttribute("href", onward ? onward.getAttribute("href") : start.address);
  label.textContent = onward ? course.dataset.label : start.label;
}

addEventListener("storage", show);
addEventListener("pageshow", show);
show();
