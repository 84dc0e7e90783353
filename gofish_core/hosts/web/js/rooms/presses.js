// The presses that a room's server hasn't answered yet, and what becomes of them if the line drops.
//
// An answer names its question, so it is sent again: the room counts it once, or says why not.
// Any other press might mean something else by then, so its owner is told instead.

import { gettext } from "../table/words.js";

export function unconfirmedPresses() {
  const answers = new Map(); // the first for each question
  let other; // "sent" if the latest other press may have arrived, or "unsent"

  return {
    add(action, { wasSent }) {
      if (action.do !== "answer" || !("poll" in action)) other = wasSent ? "sent" : "unsent";
      else if (!answers.has(action.poll)) answers.set(action.poll, action);
    },
    confirm() {
      answers.clear();
      other = undefined;
    },
    whileCutOff() {
      if (other === "unsent") return gettext("That press wasn't sent.");
      if (answers.size) return gettext("Your answer is waiting to be sent. Keep this page open.");
    },
    onReturn() {
      const notices = {
        sent: gettext("You are back in. Your last press may not have arrived, so check it."),
        unsent: gettext("You are back in. Your last press wasn't sent, so press it again."),
      };
      const notice = notices[other];
      other = undefined;
      return { again: [...answers.values()], notice };
    },
  };
}
