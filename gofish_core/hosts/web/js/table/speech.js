// Reads a table's words aloud.

import { language } from "./words.js";

let spoken = "";
const tongue = (code) => code.split(/[-_]/)[0];

// In the reader's own accent, if there is one. A voice that isn't on this device would send the players' names to another host.
function bestVoice() {
  const fitting = speechSynthesis.getVoices().filter((it) => it.localService && tongue(it.lang) === tongue(language()));
  return fitting.find(({ lang }) => navigator.languages.includes(lang.replace("_", "-"))) ?? fitting[0] ?? null;
}

// A browser that lists no voices picks one by itself.
export const hasVoice = () => Boolean(window.speechSynthesis && (bestVoice() || !speechSynthesis.getVoices().length));

export const isSpeaking = () => spoken && window.speechSynthesis?.speaking;

export function speak(text) {
  spoken = text;
  window.speechSynthesis?.cancel();
  if (!text || !hasVoice()) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: bestVoice(), lang: language(), rate: 0.9 }));
}
