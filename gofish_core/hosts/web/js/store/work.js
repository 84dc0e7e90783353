// What people have made: lessons, hand-ins and pupils' answers. Python gives it as records of
// text, and each has a slot, "work ACTIVITY RECORD". Nothing here drops one to make room.

import { digest, isBlocked, OURS, readSlot, slots, writeAll } from "../table/storage.js";
import { placesByAge } from "./places.js";

const WORK_SLOT = /^gofish work (\S+) (.*)$/s;
// The first release kept all of a table's work in one slot, named after the table's place.
const RELEASED_SLOT = /^gofish (?:place \S+ (\S+)|\/\S* (\S+) \d+) private$/;
// Tells this page's tables that there is news. Other tabs hear of it through "storage".
export const WORK_CHANGED = "gofish-work-changed";

// Changes that storage has refused last as long as the page. Each widget runs its own copy of
// this module, so they share them through the window.
const page = (window.gofishWork ??= { unkept: new Map(), isFiled: false, hasAsked: false });

const slotOf = (activity, record) => `${OURS}work ${activity} ${record}`;
const filedSlot = (activity) => `${OURS}filed ${activity}`;
// A record's second version has "~" and more after its key.
const original = (record) => record.split("~")[0];

export function activityOf(slot) {
  const released = RELEASED_SLOT.exec(slot);
  return WORK_SLOT.exec(slot)?.[1] ?? released?.[1] ?? released?.[2];
}

function workSlots() {
  const all = new Set([...slots(), ...page.unkept.keys()]);
  return [...all].filter((it) => activityOf(it) && page.unkept.get(it) !== null);
}

// Of one activity, or of all. A released slot counts as a version of the record "".
export function everyRecord(activity) {
  const wanted = workSlots().filter((it) => !activity || activityOf(it) === activity);
  return wanted.sort().map((slot) => {
    const text = page.unkept.get(slot) ?? readSlot(slot) ?? "";
    const record = WORK_SLOT.exec(slot)?.[2] ?? `~${digest(text)}`;
    return { slot, activity: activityOf(slot), record, text };
  });
}

export const hasWork = () => workSlots().length > 0;

export const isKept = () => !page.unkept.size && !isBlocked();

// Whether leaving the page would lose something.
export const isAtRisk = () => !page.isFiled && [...page.unkept.values()].some(Boolean);

function keep(changes) {
  if (!changes.length) return;
  const activities = new Set(changes.map(([slot]) => activityOf(slot)));
  writeAll([...activities].map((it) => [filedSlot(it), null]));
  // Names that are deleted must go, even while other changes wait for room.
  if (changes.every(([, text]) => text === null)) writeAll(changes);
  for (const [slot, text] of changes) page.unkept.set(slot, text);
  page.isFiled = false;
  if (!writeAll([...page.unkept], placesByAge)) return;
  page.unkept.clear();
  // Or the browser may clear the site when the disk is short.
  if (!page.hasAsked) navigator.storage?.persist?.().catch(() => false);
  page.hasAsked = true;
}

export function forgetUnkept() {
  page.unkept.clear();
}

// Deletes all of another page's work, as when pupils' names must leave a computer.
export function erase(activity) {
  keep(everyRecord(activity).map(({ slot }) => [slot, null]));
}

// The activities whose work has changed since the last backup.
export function unfiled() {
  const activities = [...new Set(workSlots().map(activityOf))];
  return page.isFiled ? [] : activities.filter((it) => !readSlot(filedSlot(it)));
}

export function markFiled(activities) {
  writeAll(activities.map((it) => [filedSlot(it), "yes"]), placesByAge);
  page.isFiled = !isKept() && unfiled().every((it) => activities.includes(it));
}

// Adds the records that are not here, and returns how many. One that differs from its namesake
// is kept beside it.
export function mergeRecords(records) {
  const versionOf = ({ activity, record, text }) => `${activity} ${original(record)}~${text}`;
  const here = everyRecord();
  const versions = new Set(here.map(versionOf));
  const taken = new Set(here.map((it) => it.slot));
  const changes = [];
  for (const it of records) {
    if (versions.has(versionOf(it))) continue;
    let slot = slotOf(it.activity, it.record);
    while (taken.has(slot)) slot += `~${digest(it.text)}`;
    versions.add(versionOf(it));
    taken.add(slot);
    changes.push([slot, it.text]);
  }
  keep(changes);
  return changes.length;
}

// One table's side of its conversation with Python about records.
export function workOf(activity) {
  const unreadSlots = new Set();
  let released; // the slot that Python knows as the record ""
  let moreReleased = false;
  let unread = 0;

  return {
    read() {
      const all = everyRecord(activity);
      const old = all.filter((it) => !original(it.record) && !unreadSlots.has(it.slot));
      const entries = all.filter((it) => original(it.record)).map((it) => [it.record, it.text]);
      released = old[0]?.slot;
      moreReleased = old.length > 1;
      if (released) entries.push(["", old[0].text]);
      return entries.length ? Object.fromEntries(entries) : null;
    },

    // True if Python has yet to see another released slot.
    write(reply) {
      const changes = Object.entries(reply.private ?? {});
      const slotFor = (record) => (record ? slotOf(activity, record) : released);
      keep(changes.map(([record, text]) => [slotFor(record), text]).filter(([slot]) => slot));
      if (!reply.start) return false;
      if (reply.unread?.includes("")) unreadSlots.add(released);
      unread = (reply.unread ?? []).filter(Boolean).length;
      return moreReleased && (unreadSlots.has(released) || reply.private?.[""] === null);
    },

    hasUnread: () => unread > 0 || [...unreadSlots].some(readSlot),
  };
}
