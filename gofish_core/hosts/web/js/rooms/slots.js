// What this browser remembers of its rooms.

import { withStorage } from "../table/storage.js";

// Where storage is blocked or full, a slot lasts only as long as the page.
export function roomSlot(name) {
  const key = `gofish ${name}`, spare = (window.gofishSpareSlots ??= new Map());
  return {
    read: () => spare.get(key) ?? withStorage((storage) => storage.getItem(key)),
    write(text) {
      withStorage((storage) => (text ? storage.setItem(key, text) : storage.removeItem(key)));
      spare.delete(key);
      if (text && this.read() !== text) spare.set(key, text);
    },
    forget(text) {
      if (this.read() === text) this.write(null);
    },
  };
}

export const roomSecret = (base, code) => roomSlot(`room ${base} ${code}`);

export const classSlot = (base) => roomSlot(`class ${base}`);

export const ownRoomSlot = (base) => roomSlot(`friends ${base}`);

// The room for friends that this browser opened last, and the page that it was opened from.
export function ownRoom(base) {
  const [, code, from] = ownRoomSlot(base).read()?.match(/^(\w+) (\/(?:\w.*)?)$/) ?? [];
  return code && roomSecret(base, code).read() ? { code, from } : null;
}
