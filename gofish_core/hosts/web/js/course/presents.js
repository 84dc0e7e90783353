// The pond's presents. They follow from how many books have been won, so none is stored.
//
// The slot `gofish pond` holds only what the child has looked at, as JSON: `opened`, a number of
// presents, and `seen`, the books of each rank. If it is lost, the presents are wrapped again.

import { OURS, readJson, writeAll } from "../table/storage.js";

export const POND_SLOT = `${OURS}pond`;
// Each of the pond's twenty things comes twice, the second time with a golden glow.
const PRESENTS = 40;
const LONGEST_WAIT = 15;

// How many presents these books have brought, and how far they go towards the next.
// Each takes one book more than the last. `needed` is 0 once there is no next.
export function presentsFor(books) {
  let spare = books;
  for (let won = 0; won < PRESENTS; won++) {
    const needed = Math.min(won + 2, LONGEST_WAIT);
    if (spare < needed) return { won, spare, needed };
    spare -= needed;
  }
  return { won: PRESENTS, spare: 0, needed: 0 };
}

const asCount = (it) => (Number.isInteger(it) && it > 0 ? it : 0);

export const presentsOpened = () => asCount(readJson(POND_SLOT)?.opened);

export const booksSeen = (rank) => asCount(readJson(POND_SLOT)?.seen?.[rank]);

export function remember(change) {
  const { opened, seen } = { ...readJson(POND_SLOT), ...change };
  writeAll([[POND_SLOT, JSON.stringify({ opened, seen })]]);
}

// Puts a parcel on each link to the pond while a present waits there.
export function showWaiting(root, books) {
  for (const link of root.querySelectorAll("[data-pond]")) {
    if (presentsFor(books).won > presentsOpened()) link.dataset.news = "gift";
    else delete link.dataset.news;
  }
}
