// Fills in the map of the course from what this device has earned.

import { showEarned } from "../table/earned.js";
import { forgetEverything, withStorage } from "../table/storage.js";
import { nextGame, nextStop } from "./onward.js";
import { showPond } from "./pond.js";
import { POND_SLOT } from "./presents.js";

const course = document.getElementById("course");
const all = (selector) => [...course.querySelectorAll(selector)];
const got = (element) => Number(element.closest("[data-has]").dataset.got ?? 0);
// No medal waits for an extra, so adding one takes no certificate away.
const hasAllOf = (part) => all(`${part} li[data-has]:not([data-extra])`).every(got);

function pointAt(next, stops) {
  for (const stop of stops) stop.firstElementChild.removeAttribute("aria-current");
  next?.firstElementChild.setAttribute("aria-current", "step");
}

const games = all(".games li");
const firstDeals = new Map(games.map((it) => [it, it.firstElementChild.getAttribute("href")]));

// A game that has been won is dealt afresh. Each host has its own name for the page.
function addressOf(game) {
  const first = firstDeals.get(game);
  return got(game) ? `${first.split("#")[0]}#${game.dataset.replay}` : first;
}

function showGames() {
  // With every star won, the hand moves about as books are won, so that all creatures turn up.
  const books = got(document.getElementById("pond"));
  const next = nextGame(games) ?? games[1 + (books % (games.length - 1))];
  for (const game of games) game.firstElementChild.setAttribute("href", addressOf(game));
  for (const link of all("[data-play-on]")) link.setAttribute("href", addressOf(next));
  pointAt(next, games);
}

function showLessons() {
  const stops = all(".path li[data-has]");
  const next = nextStop(stops);
  for (const [at, link] of all(".resume").entries()) link.hidden = stops[at] !== next;
  pointAt(next, stops);
  const [stars] = all(".voyage .helm .count");
  const [childsStars] = all(".games .helm .count");
  stars.dataset.got = got(stars) - (childsStars ? got(childsStars) : 0);
  stars.closest(".voyage").toggleAttribute("data-begun", got(stars) > 0 || stops.some(got));
}

function show() {
  showEarned(course);
  showGames();
  showPond();
  showLessons();
  for (const count of all("[data-count]")) count.textContent = got(count);
  // Puzzles that are made on the spot, and lessons of a teacher's own, give stars beyond the total.
  for (const total of all("[data-total]")) total.hidden = got(total) > Number(total.dataset.total);
  const medals = all("[data-all-of]").map((medal) => medal.classList.toggle("won", hasAllOf(medal.dataset.allOf)));
  course.toggleAttribute("data-finished", hasAllOf(".path") && all(".resume").length > 0);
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
// Another tab's look at the pond changes nothing here.
addEventListener("storage", ({ key }) => key !== POND_SLOT && show());
addEventListener("pageshow", ({ persisted }) => persisted && show());
show();
