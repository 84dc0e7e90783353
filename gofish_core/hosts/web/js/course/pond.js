// The pond: creatures that grow and have young, and presents to unwrap.

import { booksSeen, presentsFor, presentsOpened, remember, showWaiting } from "./presents.js";

const BIGGEST_SHOAL = 5;
const BOOKS_WHEN_GROWN = 20;

const pond = document.getElementById("pond");
const creatures = [...pond.querySelectorAll("[data-rank]")];
const things = [...pond.querySelectorAll(".thing")];
const parcel = pond.querySelector(".parcel");
const unwrapped = pond.querySelector(".unwrapped");
const got = (element) => Number(element.dataset.got ?? 0);
const thingOf = (present) => things[present % things.length];
const moves = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

let opened = 0;

function showCreature(creature) {
  const books = got(creature);
  const shoal = creature.querySelector(".shoal");
  const length = Math.min(books || 1, BIGGEST_SHOAL);
  shoal.replaceChildren(...Array.from({ length }, () => shoal.firstElementChild.cloneNode(true)));
  creature.style.setProperty("--grown", Math.sqrt(Math.min(books / BOOKS_WHEN_GROWN, 1)));
  creature.classList.toggle("golden", books >= BOOKS_WHEN_GROWN);
  const more = books - booksSeen(creature.dataset.rank);
  creature.classList.toggle("new", more > 0);
  creature.querySelector(".more").textContent = more > 0 ? `+${more}` : "";
}

function showNext({ won, spare, needed }) {
  const next = pond.querySelector(".next-present");
  next.hidden = !needed;
  next.querySelector(".glimpse").replaceChildren(thingOf(won).firstElementChild.cloneNode(true));
  const pearls = next.querySelector(".pearls");
  pearls.setAttribute("aria-valuenow", spare);
  pearls.setAttribute("aria-valuemax", needed);
  pearls.replaceChildren(...Array.from({ length: needed }, () => document.createElement("i")));
  for (const pearl of [...pearls.children].slice(0, spare)) pearl.className = "won";
}

function showPresents() {
  const presents = presentsFor(got(pond));
  things.forEach((thing, at) => {
    thing.hidden = at >= opened;
    thing.classList.toggle("golden", at + things.length < opened);
  });
  parcel.hidden = opened === presents.won;
  parcel.querySelector("b").textContent = presents.won - opened;
  showNext(presents);
  showWaiting(document, got(pond));
}

function unwrap() {
  const thing = thingOf(opened);
  opened += 1;
  remember({ opened });
  showPresents();
  for (const other of things) other.classList.toggle("new", other === thing);
  unwrapped.firstElementChild.replaceChildren(thing.firstElementChild.cloneNode(true));
  unwrapped.lastElementChild.textContent = thing.getAttribute("aria-label");
  unwrapped.classList.toggle("golden", thing.classList.contains("golden"));
  unwrapped.hidden = false;
  unwrapped.focus({ preventScroll: true });
}

function putInPond() {
  unwrapped.hidden = true;
  (parcel.hidden ? pond : parcel).focus({ preventScroll: true });
  leap(thingOf(opened - 1));
}

function leap(element) {
  const frames = { rotate: ["0deg", "-360deg"], scale: [1, 1.7, 1] };
  if (moves()) element?.animate(frames, { duration: 800, easing: "ease-in-out" });
}

// What is new stays marked for this visit, and counts as seen once the pond has been in view.
const watcher = new IntersectionObserver(
  (changes) => {
    if (!got(pond) || document.hidden || changes.at(-1).intersectionRatio < 0.5) return;
    remember({ seen: Object.fromEntries(creatures.map((it) => [it.dataset.rank, got(it)])) });
  },
  { threshold: 0.5 },
);

// After `showEarned`.
export function showPond() {
  opened = Math.min(presentsOpened(), presentsFor(got(pond)).won);
  unwrapped.hidden = true;
  creatures.forEach(showCreature);
  showPresents();
  watcher.disconnect();
  watcher.observe(pond);
}

parcel.onclick = unwrap;
// The second half of a double tap would close it unseen.
unwrapped.onclick = ({ detail }) => detail !== 2 && putInPond();
pond.querySelector("ul").onclick = ({ target }) => leap(target.closest("li[data-got], .thing"));
