// The browser's storage: slots of text, which may be blocked or full. See ../store/ for its uses.

export const OURS = "gofish ";
const ERA = "gofish-era";

// Null where storage is blocked or full.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const isBlocked = () => !withStorage(Boolean);

export const slots = () => withStorage(Object.keys) ?? [];

export const readSlot = (slot) => withStorage((storage) => storage.getItem(slot));

export const readJson = (slot) => withStorage((storage) => JSON.parse(storage.getItem(slot)));

function put(slot, text) {
  return withStorage((storage) => {
    if (text === null) storage.removeItem(slot);
    else storage.setItem(slot, text);
    return true;
  });
}

// Makes all of the changes, each [slot, text], or none of them. Null deletes, and that comes last
// unless the room is needed. After that, `expendable` lists groups of slots that may be emptied
// for room, one group at a time. All is put back if it was in vain.
export function writeAll(changes, expendable = () => []) {
  const writes = changes.filter(([, text]) => text !== null);
  const deleted = changes.filter(([, text]) => text === null).map(([slot]) => slot);
  const before = [];
  let groups;

  function change(slot, text) {
    const old = readSlot(slot);
    return put(slot, text) && before.push([slot, old]);
  }

  function makeRoom() {
    if (!groups) {
      const written = new Set(writes.map(([slot]) => slot));
      groups = [deleted, ...expendable().filter((group) => !group.some((it) => written.has(it)))];
    }
    return groups.shift()?.every((it) => change(it, null));
  }

  for (const [slot, text] of writes) {
    while (!change(slot, text)) {
      if (makeRoom()) continue;
      for (const [changed, old] of before.reverse()) put(changed, old);
      return false;
    }
  }
  return deleted.every((it) => put(it, null));
}

// A short name for a text, in hex. It tells texts apart, and is no secret.
export function digest(text) {
  let sum = 2166136261;
  for (const character of text) sum = (Math.imul(sum, 16777619) ^ character.codePointAt(0)) >>> 0;
  return sum.toString(16);
}

// Forgetting begins a new era. What another tab or the browser's history holds from an older
// one is dropped.
export const era = () => readSlot(ERA) ?? "";
export const isOver = (then) => ![then, ""].includes(era());

export function forgetEverything() {
  for (const slot of slots()) if (slot.startsWith(OURS)) put(slot, null);
  put(ERA, String(Math.random()));
}
