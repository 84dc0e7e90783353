// Switches that Python draws and this device remembers, such as Clues on cards.

import { suitsTheScreen } from "./keys.js";
import { OURS, withStorage } from "./storage.js";

const slotOf = (button) => `${OURS}switch ${button.dataset.keptSwitch}`;
const IS_ON = '[aria-pressed="true"], [aria-expanded="true"]';
const stateOf = (button) => (button.matches(IS_ON) ? "on" : "off");

export function keptSwitchesOn(root) {
  const justRestored = new Set();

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
    // The switch to press, if one is drawn otherwise than it was left. Each gets one try.
    toRestore() {
      const buttons = root.querySelectorAll("[data-kept-switch]:not(fieldset:disabled *)");
      const button = [...buttons]
        .filter(suitsTheScreen)
        .find((it) => isOutOfStep(it) && !justRestored.has(slotOf(it)));
      if (button) justRestored.add(slotOf(button));
      else justRestored.clear();
      return button;
    },
  };
}
