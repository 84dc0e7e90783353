// What has been earned on this device. Each thing is a key of its own with no value, so two tabs
// can't undo each other's writes, and nothing counts twice.
//
// Stars, wins and the pond are in the browser's `localStorage`, and are sent nowhere. Each thing is
// one key with an empty value, so nothing counts twice and two tabs can't undo each other's writes.
// Keys begin `gofish earned 1 `, where 1 is the version. Keys of another version, malformed ones
// and those past a limit are left alone and not counted.
//
// - `star PAGE ID`: A solved step or puzzle. The limit is 500 a page, 2,000 in all.
// - `done PAGE`: A finished lesson. One with no table is finished by its Next button. The limit is
//   200.
// - `beat BOT`: A win over a bot, such as `memory`. The limit is 20.
// - `book RANK ID`: A creature in the pond, `A` to `K`. Word decks, make-ten and Literature have
//   none. The limit is 500 a rank, 1,500 in all.
// - `last`: Its value is the page that last gave a star or was finished. The lessons' Continue
//   goes on from there, so the child's games leave it alone.
//
// `PAGE` is the notebook's file name without its suffix, percent-encoded in at most 240 characters,
// so it outlasts a Binder session but not a renaming. `ID` is up to 8 hex digits: a hash of the
// step's name or, for a book, of the hand that was dealt. A link that holds solved steps gives
// their stars to whoever opens it.
//
// A browser keeps these for each host and port, so another port, or another of Binder's hosts,
// starts empty. Forget this device removes them all, with `gofish switch sound`, `gofish switch
// aloud` and `gofish switch clues`, which hold those switches. Where storage is blocked, every page
// works, and the map says that nothing is kept. In JupyterLab a table earns while you use it; the
// map is at `voila/render/learn.ipynb`.

import { showWaiting } from "../course/presents.js";
import { placesByAge } from "../store/places.js";
import { digest, OURS, readSlot, slots, writeAll } from "./storage.js";

const PREFIX = `${OURS}earned 1 `;
const LAST = `${PREFIX}last`;
const CHILDS_GAMES = "first_game";
const OF_A_PAGE = ["star", "done"];
const ITEM = /^((star|book) [\w.%~-]{1,240}) [0-9a-f]{1,8}$|^((done|beat) [\w.%~-]{1,240})$/;
const MOST_OF_ONE = { star: 500, book: 500, done: 1, beat: 1 };
const MOST_OF_A_KIND = { star: 2000, book: 1500, done: 200, beat: 20 };

const escaped = (name) => encodeURIComponent(name).replace(/[!'()*]/g, (it) => `%${it.charCodeAt(0).toString(16)}`);

// Each Binder session has a path of its own, so a page goes by the name of its notebook.
// JupyterLab's address names the notebook in use, which is this one only while it has the focus.
function pageOf(root) {
  const [, name, suffix] = /([^/]*?)(\.ipynb|\.html)?$/.exec(location.pathname);
  const isKnown = document.querySelector(".masthead") || (suffix && root.contains(document.activeElement));
  try {
    return isKnown ? decodeURIComponent(name) : "";
  } catch {
    return "";
  }
}

function keyOf(root, kind, name, id) {
  const whose = OF_A_PAGE.includes(kind) ? name || pageOf(root) : name;
  return `${kind} ${escaped(whose ?? "")}${id ? ` ${digest(id)}` : ""}`;
}

// How many there are of each "*", "star", "star 02_asking" and "star 02_asking 1f3a". Other keys are ignored.
function tally() {
  const counts = new Map(), count = (what) => counts.get(what) ?? 0;
  function add(item) {
    const found = ITEM.exec(item), group = found?.[1] ?? found?.[3], kind = found?.[2] ?? found?.[4];
    if (!found || count(item) || count(group) >= MOST_OF_ONE[kind] || count(kind) >= MOST_OF_A_KIND[kind]) return false;
    for (const what of new Set([item, group, kind, "*"])) counts.set(what, count(what) + 1);
    return true;
  }
  const stored = slots().filter((it) => it.startsWith(PREFIX));
  return { count, add, items: stored.map((it) => it.slice(PREFIX.length)).filter(add) };
}

// Gives data-got, a count, to each element whose data-has names something that has been earned.
export function showEarned(root, kept) {
  for (const element of root.querySelectorAll("[data-has]")) {
    kept ??= tally();
    const { has, name, id } = element.dataset, [kind, word] = has.split(" ");
    const got = kept.count(has.endsWith("*") ? kind : keyOf(root, kind, word ?? name, id));
    if (got) element.dataset.got = got;
    else delete element.dataset.got;
  }
  if (root.querySelector("[data-pond]")) showWaiting(root, (kept ?? tally()).count("book"));
}

// The page where a star or a finish was last earned.
export const lastPage = () => readSlot(LAST);

export function earn(root, marks) {
  const kept = tally();
  for (const { earned: kind, name, id } of marks) {
    const item = keyOf(root, kind, name, id);
    if (!kept.add(item)) continue;
    const page = name || pageOf(root);
    const last = OF_A_PAGE.includes(kind) && page !== CHILDS_GAMES ? [[LAST, page]] : [];
    writeAll([[PREFIX + item, ""], ...last], placesByAge);
  }
  showEarned(root, kept);
}

export function collect(root) {
  if (root.querySelector("[data-earned], [data-has]")) earn(root, [...root.querySelectorAll("[data-earned]")].map((it) => it.dataset));
}

export const everyEarned = () => tally().items;

// Adds what is not here yet, within the usual limits. False if there was no room.
export function restoreEarned(items, last) {
  const changes = items.filter(tally().add).map((it) => [PREFIX + it, ""]);
  if (last && !lastPage()) changes.push([LAST, last]);
  return writeAll(changes, placesByAge);
}
