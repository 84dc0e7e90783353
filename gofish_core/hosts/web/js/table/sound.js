// A table's sounds and voice, and the two switches for them, which this device remembers.

import { OURS, withStorage } from "./storage.js";
import { hasVoice, isSpeaking, speak, unlockVoice } from "./speech.js";
import { playTune } from "./tunes.js";
import { gettext } from "./words.js";

const SWITCHED = "gofish-switched";
const switchSlot = (name) => `${OURS}switch ${name}`;
// Where storage is blocked, a choice lasts as long as the page.
const unstored = {};
let speakers;

function choose(name, on) {
  const value = on ? "on" : "off";
  if (withStorage((storage) => storage.setItem(switchSlot(name), value)) === null) unstored[name] = value;
}

function isOn(name, usually) {
  const chosen = unstored[name] ?? withStorage((storage) => storage.getItem(switchSlot(name)));
  return chosen ? chosen === "on" : usually;
}

export function soundsOn(root, { listen, ownsPage, tell }) {
  const heard = new Set();
  let pressed = false, moment, said = "";
  const switchFor = (name) => root.querySelector(`[data-switch="${name}"]`);
  // A page that has no switch makes no noise, since nobody could stop it.
  const isAudible = () => Boolean(switchFor("sound")) && isOn("sound", true);
  const isAloud = () => isOn("sound", true) && Boolean(switchFor("aloud")) && isOn("aloud", "on" in switchFor("aloud").dataset);

  // Browsers let sound begin only during a press.
  function wake() {
    pressed = true;
    // The page that this press leads to may be the first with a switch.
    if (isAloud() || isOn("aloud", false)) unlockVoice();
    if (!isAudible() || !window.AudioContext) return;
    speakers ??= new AudioContext();
    if (speakers.state !== "running") speakers.resume().catch(() => {});
  }

  function play(name) {
    if (pressed && speakers && isAudible() && !document.hidden) playTune(speakers, name);
  }

  // Of a notebook's several tables, only the one in use speaks.
  function refresh(maySpeak = pressed || ownsPage) {
    switchFor("sound")?.setAttribute("aria-pressed", isAudible());
    switchFor("aloud")?.setAttribute("aria-pressed", isAloud());
    const words = isAloud() && (root.querySelector("dialog [data-speak]") ?? root.querySelector("[data-speak]"));
    const text = words ? words.dataset.speak || words.innerText : "";
    if (text !== said && (maySpeak || !text)) speak(text);
    said = text;
  }

  listen(root, "click", ({ target }) => {
    const name = target.closest("[data-switch]")?.dataset.switch;
    if (name) {
      const on = !(name === "sound" ? isAudible() : isAloud());
      choose(name, on);
      if (on) choose("sound", true);
      if (on && name === "aloud" && !hasVoice()) tell(gettext("This device has no voice for this language. Add one in its settings."));
      refresh(true);
      dispatchEvent(new Event(SWITCHED));
    }
    wake();
    if (name === "sound") play("right");
  });
  listen(root, "change", wake);
  listen(root, "submit", wake);
  for (const type of [SWITCHED, "storage"]) listen(window, type, () => refresh(false));

  return {
    // An opening, a redraw and a step back are silent.
    afterPaint(isOpening) {
      const table = root.querySelector("[data-moment]"), before = moment;
      moment = table ? Number(table.dataset.moment) : before;
      const cues = [...root.querySelectorAll("[data-once]")].filter(({ dataset }) => !heard.has(dataset.once));
      for (const { dataset } of cues) heard.add(dataset.once);
      const name = cues[0]?.dataset.sound ?? (moment > before && table.dataset.sound);
      if (name && !isOpening) play(name);
      refresh();
    },
    sayAgain: () => said && !isSpeaking() && speak(said),
    stop: () => said && speak(""),
  };
}
