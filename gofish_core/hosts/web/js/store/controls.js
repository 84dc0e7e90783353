// What the store draws around a table: bars above it, a row of buttons under it, and the backup.

import { element } from "../table/element.js";
import { fit } from "../table/fit.js";
import { isBlocked } from "../table/storage.js";
import { gettext, language, N_ } from "../table/words.js";
import { restoreFile, saveBackup } from "./backup.js";
import { hasWork, isAtRisk, isKept, unfiled } from "./work.js";

const FULL = N_("This browser is full, so your latest work is not kept. Save a backup before you leave this page.");
const BLOCKED = N_("This browser lets Go Fish keep nothing. Save a backup before you leave this page.");
const UNREAD = N_("Some work in this browser is damaged, or comes from a newer Go Fish. It is not shown, but it is left as it is and goes into every backup.");
const NOT_FILED = N_("Not in a backup yet: {work}. A browser can lose them: Safari clears a site after seven days without a visit.");
const WORK_NAMES = {
  desk: N_("your lessons"),
  builder: N_("your lessons"),
  "hand-ins": N_("hand-ins"),
  lesson: N_("pupils’ answers"),
  pupils: N_("your pupils’ address"),
};

function button(textContent, onPress) {
  const onclick = (event) => event.detail > 1 || onPress();
  return element("button", { type: "button", textContent, onclick });
}

// A screen reader repeats a text that is set again.
function say(line, text) {
  if (line.textContent !== text) line.textContent = text;
}

function backupState() {
  const names = unfiled().map((it) => WORK_NAMES[it] ?? N_("other work"));
  const work = new Intl.ListFormat(language()).format(new Set(names.map((it) => gettext(it))));
  if (work) return gettext(NOT_FILED, { work });
  if (hasWork()) return gettext("All lessons, hand-ins and pupils’ answers here are in a backup.");
  return gettext("A backup is one file with your lessons, hand-ins, stars and games.");
}

function backupPanel() {
  const state = element("p");
  const outcome = element("p", { className: "gf-outcome", ariaLive: "polite" });
  const chooser = element("input", { type: "file", hidden: true, onchange: restoreChosen });
  const save = button(gettext("Save a backup"), saveBackup);
  const restore = button(gettext("Restore a backup"), () => chooser.click());
  const panel = element("div", { className: "gf-backup" }, state, save, restore, chooser, outcome);
  panel.isNotice = true; // so that a redraw of the table leaves it in place
  const update = () => say(state, backupState());

  async function restoreChosen(event) {
    event.stopPropagation();
    const [file] = chooser.files;
    if (!file) return;
    say(outcome, "");
    try {
      const isWhole = (await restoreFile(file)) && isKept();
      if (isWhole) say(outcome, gettext("The backup is restored. Nothing here was replaced."));
      else say(outcome, gettext("This browser can’t keep all of that backup. Keep the file."));
    } catch (error) {
      say(outcome, error.message);
    }
    chooser.value = "";
    update();
  }

  return { panel, update };
}

export function controlsAround(root, { onAgain, onBack }) {
  const { panel, update: updateBackup } = backupPanel();
  const again = button(gettext("Start again"), onAgain);
  const back = button(gettext("Back to where I was"), onBack);
  const backup = button(gettext("Backup"), () => showBackup(backup.ariaExpanded !== "true"));
  const buttons = element("p", {}, again, back, backup);
  const below = element("div", { className: "gf-device", lang: language(), hidden: true }, buttons);
  const above = element("div", { className: "gf-bars", lang: language() });
  const bars = new Map();
  backup.ariaExpanded = false;
  root.before(above);
  root.after(below);

  function showBackup(isOpen) {
    backup.ariaExpanded = isOpen;
    placeBackup();
    updateBackup();
    if (isOpen) panel.scrollIntoView({ block: "nearest" });
  }

  // A page may have a spot of its own for the backup.
  function placeBackup() {
    const spot = root.querySelector("[data-backup]");
    const home = spot ?? (backup.ariaExpanded === "true" ? below : null);
    backup.hidden = Boolean(spot);
    if (!home) panel.remove();
    else if (panel.parentNode !== home) {
      home.append(panel);
      updateBackup();
    }
  }

  // With no text, the bar of this name goes. Those that need nothing done can be closed.
  function bar(name, text, ...actions) {
    if ((bars.get(name)?.text ?? "") === text) return;
    bars.get(name)?.shown.remove();
    const shown = element("p", {}, element("span", {}, text), ...actions);
    shown.dataset.bar = name;
    if (name !== "back") shown.setAttribute("role", "alert");
    bars.set(name, { text, shown });
    if (text) above.append(shown);
    fit(root);
  }

  function closing(name) {
    const close = button("×", () => {
      bars.get(name).shown.remove();
      if (name === "back") again.after(back);
      fit(root);
    });
    return Object.assign(close, { ariaLabel: gettext("Hide this message"), className: "gf-shut" });
  }

  return {
    painted: placeBackup,

    // There is one way back. Just after a place was set aside it is above the table.
    showPlace({ canRestart, canReturn, justSetAside }) {
      below.hidden = false;
      again.hidden = !canRestart;
      back.hidden = !canReturn;
      if (justSetAside === undefined) return;
      bar("back", "");
      again.after(back);
      if (!justSetAside || !canReturn) return;
      bar("back", gettext("You were somewhere else before."), back, closing("back"));
    },

    showWork({ hasUnread }) {
      const warning = isAtRisk() ? gettext(isBlocked() ? BLOCKED : FULL) : "";
      root.toggleAttribute("data-unkept", !isKept());
      bar("unkept", warning, button(gettext("Save a backup"), saveBackup));
      bar("unread", hasUnread ? gettext(UNREAD) : "", closing("unread"));
      // A teacher may be far down a long page, and must not miss it.
      above.toggleAttribute("data-urgent", Boolean(warning));
      if (panel.isConnected) updateBackup();
    },

    // Offers to restore a backup, with a reason, or with none withdraws the offer.
    offerRestore(text) {
      const choose = () => {
        showBackup(true);
        panel.querySelector("input").click();
      };
      bar("restore", text, button(gettext("Restore a backup"), choose), closing("restore"));
    },

    offerBackup(text) {
      bar("backup", text, button(gettext("Save a backup"), saveBackup));
    },
  };
}
