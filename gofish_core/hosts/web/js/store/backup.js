// One file with all that this browser keeps for us, made and read with no kernel.
// A file is trusted no more than a link: its texts are stored, and only Python reads them.
//
// The file is JSON with the `format` gofish-backup and `version` 1, and these fields:
//
// - `work`: Each record as [activity, key, text], unread ones too. The first release's has a key
//   that begins with "~". The limit is 50,000, and 8 MB with those already here.
// - `earned`, `last`: What is earned, as in table/earned.js.
// - `places`: Each table's `link`, `earlier` places and `subjects`, with the `key`, `notebook` and
//   `origin` that find it on any host. The limit is 500.

import { download } from "../table/download.js";
import { everyEarned, lastPage, restoreEarned } from "../table/earned.js";
import { gettext } from "../table/words.js";
import { everyPlace, restorePlaces } from "./places.js";
import { everyRecord, markFiled, mergeRecords, unfiled, WORK_CHANGED } from "./work.js";

const FORMAT = "gofish-backup";
const VERSION = 1;
const MEGABYTE = 1_000_000;
const MOST_FILE_BYTES = 20 * MEGABYTE;
// All of a page's work goes to Python in one message.
const MOST_WORK_BYTES = 8 * MEGABYTE;
const MOST_RECORDS = 50_000;
const MOST_PLACES = 500;
const LONGEST_KEY = 500;

export function backupText() {
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    work: everyRecord().map(({ activity, record, text }) => [activity, record, text]),
    earned: everyEarned(),
    last: lastPage() ?? "",
    places: everyPlace(),
  });
}

export function saveBackup() {
  const date = new Date().toLocaleDateString("sv"); // Swedish writes 2026-12-31.
  download({ filename: `go-fish-backup-${date}.json`, text: backupText() });
  markFiled(unfiled());
  dispatchEvent(new CustomEvent(WORK_CHANGED, { detail: {} }));
}

const tooLarge = () =>
  new Error(gettext("That backup is too large for one browser. Nothing was changed."));
const damaged = () =>
  new Error(gettext("That backup is damaged, or its end is missing. Nothing was changed."));
const notABackup = () =>
  new Error(gettext("That file is not a Go Fish backup. Choose the one whose name begins with “go-fish-backup”."));

const isText = (it) => typeof it === "string";
const isKey = (it) => isText(it) && it.length <= LONGEST_KEY;
const isListOf = (list, isItem) => Array.isArray(list) && list.every(isItem);
const isRecord = (it) =>
  isListOf(it, isText) && it.length === 3 && isKey(it[1]) && /^\S{1,200}$/.test(it[0]);

function parsed(text) {
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw text.slice(0, 100).includes(FORMAT) ? damaged() : notABackup();
  }
  if (backup?.format !== FORMAT) throw notABackup();
  if (backup.version > VERSION) {
    throw new Error(gettext("That backup was made by a newer Go Fish. Restore it there, or update this one."));
  }
  const { version, work, earned, last, places } = backup;
  const isWhole = isListOf(work, isRecord) && isListOf(earned, isKey) && Array.isArray(places);
  if (version !== VERSION || !isWhole || !isKey(last)) throw damaged();
  if (work.length > MOST_RECORDS || places.length > MOST_PLACES) throw tooLarge();
  return backup;
}

// Adds to what is here, and replaces nothing. Throws an error whose message is for the user.
// Returns the activities that had no work here before, and whether the stars found room.
export function restore(text) {
  if (text.length > MOST_FILE_BYTES) throw tooLarge();
  const { work, earned, last, places } = parsed(text);
  const records = work.map(([activity, record, text]) => ({ activity, record, text }));
  const here = everyRecord();
  const together = new Set([...here, ...records].map((it) => it.record + it.text));
  if (new Blob([...together]).size > MOST_WORK_BYTES) throw tooLarge();
  const fresh = new Set(records.map((it) => it.activity));
  for (const { activity } of here) fresh.delete(activity);
  mergeRecords(records);
  const hasRoom = restoreEarned(earned, last);
  restorePlaces(places);
  dispatchEvent(new CustomEvent(WORK_CHANGED, { detail: { restored: true } }));
  return { fresh: [...fresh], hasRoom };
}

// False if the stars found no room.
export async function restoreFile(file) {
  if (file.size > MOST_FILE_BYTES) throw tooLarge();
  // Unlike file.text(), a FileReader also reads the UTF-16 that Notepad may have saved.
  const text = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(notABackup());
    reader.readAsText(file);
  });
  const { fresh, hasRoom } = restore(text);
  markFiled(fresh);
  return hasRoom;
}
