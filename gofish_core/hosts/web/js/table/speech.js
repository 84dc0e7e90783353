// Reads a table's words aloud.
//
// Read aloud prefers the reader's accent, and takes Apple's joke and robot voices only if there is
// no other. A game waits for a line for at most 1.5 s plus 0.1 s a character, unless the voice is
// still reporting words. An iPad is silent until the first press on a page. These devices are
// tested only by imitation in Chromium.

import { language } from "./words.js";

// Apple lists its joke and robot voices first. Some browsers translate the jokes' names, so its
// ordinary voices are named too.
const JOKES = [
  "Albert", "Bad News", "Bahh", "Bells", "Boing", "Bubbles", "Cellos", "Deranged", "Eddy", "Flo",
  "Fred", "Good News", "Grandma", "Grandpa", "Hysterical", "Jester", "Junior", "Kathy", "Organ",
  "Pipe Organ", "Princess", "Ralph", "Reed", "Rocko", "Sandy", "Shelley", "Superstar", "Trinoids",
  "Whisper", "Wobble", "Zarvox",
];
const ORDINARY = [
  "Alex", "Daniel", "Karen", "Moira", "Rishi", "Samantha", "Tessa", "Monica", "Mónica", "Paulina",
];
// In milliseconds. Some voices never report their end, so a line is given only this long.
const TO_BEGIN = 1500;
const PER_LETTER = 100;
const PER_WORD_REPORTED = 2000;

let deadline = 0;
let hasSpoken = false;

// Android's tags may be "en_US" or "eng-US-f000".
function localeOf(tag) {
  const [tongue, region = ""] = tag.split(/[-_]/);
  const [shortest] = /^[a-z]{2,3}$/i.test(tongue) ? Intl.getCanonicalLocales(tongue) : [];
  return { tongue: shortest, region: region.toUpperCase() };
}

function hasReadersAccent(voice) {
  const { tongue, region } = localeOf(voice.lang);
  return navigator.languages.includes(`${tongue}-${region}`);
}

// Each of these outweighs all that follow it.
function merit(voice) {
  const name = voice.name.replace(/ \(.*/, "");
  const merits = [
    !JOKES.includes(name),
    hasReadersAccent(voice),
    ORDINARY.includes(name),
    voice.default,
  ];
  return merits.reduce((sum, has) => 2 * sum + Boolean(has), 0);
}

// A voice that isn't on this device would send the players' names to another host.
function bestVoice() {
  const { tongue } = localeOf(language());
  const fits = (voice) => voice.localService && localeOf(voice.lang).tongue === tongue;
  const [best] = speechSynthesis.getVoices().filter(fits).sort((a, b) => merit(b) - merit(a));
  return best ?? null;
}

// A browser that lists no voices picks one by itself.
export function hasVoice() {
  return Boolean(window.speechSynthesis && (bestVoice() || !speechSynthesis.getVoices().length));
}

export const isSpeaking = () => Date.now() < deadline && window.speechSynthesis.speaking;

// Call this during a press. iOS ignores speak() until it has been called in one, and our words
// come later, with the reply.
export function unlockVoice() {
  if (!hasSpoken && hasVoice()) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

export function speak(text) {
  deadline = 0;
  window.speechSynthesis?.cancel();
  if (!text || !hasVoice()) return;
  const line = new SpeechSynthesisUtterance(text);
  Object.assign(line, { voice: bestVoice(), lang: language(), rate: 0.9 });
  line.onstart = () => {
    hasSpoken = true;
  };
  // A slow voice that is still reporting words is not cut off.
  line.onboundary = () => {
    deadline = Math.max(deadline, Date.now() + PER_WORD_REPORTED);
  };
  deadline = Date.now() + TO_BEGIN + PER_LETTER * text.length;
  speechSynthesis.speak(line);
}
