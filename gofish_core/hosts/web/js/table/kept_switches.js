// Switches that Python draws and this device remembers, such as Clues on cards.

import { OURS, withStorage } from "./storage.js";

const slotOf = (button) => `${OURS}switch ${button.dataset.keptSwitch}`;
const stateOf = (button) => (button.getAttribute("aria-pressed") === "true" ? "on" : "off");

export function keptSwitchesOn(root) {
  let justRestored = false;

  function isOutOfStep(button) {
    const kept = withStorage((storage) => storage.getItem(slotOf(button)));
    return Boolean(kept) && kept !== stateOf(button);
  }

  return {
    pressed(button) {
      if (!button.dataset.keptSwitch) return;
      withStorage((storage) => {
        // If the new state can't be written, the old one must not undo the press.
        storage.removeItem(slotOf(button));
        storage.setItem(slotOf(button), stateOf(button) === "on" ? "off" : "on");
      });
    },
    // The switch to press, if one is drawn otherwise than it was left. Never twice running.
    toRestore() {
      const buttons = root.querySelectorAll("[data-kept-switch]:not(fieldset:disabled *)");
      const button = justRestored ? undefined : [...buttons].find(isOutOfStep);
      justRestored = Boolean(button);
      return button;
    },
  };
}
