// What this browser keeps for us.

export const OURS = "gofish ";
const ERA = "gofish-era";

// Where storage is blocked or full, pages carry on without it.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// Forgetting begins a new era. What another tab or the browser's history holds from an older one is dropped.
export const era = () => withStorage((storage) => storage.getItem(ERA)) ?? "";
export const isOver = (then) => ![then, ""].includes(era());

export function forgetEverything() {
  withStorage((storage) => {
    for (const slot of Object.keys(storage)) if (slot.startsWith(OURS)) storage.removeItem(slot);
    storage.setItem(ERA, Math.random());
  });
}
