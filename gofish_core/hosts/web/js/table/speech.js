// Reads a table's words aloud.

import { language } from "./words.js";

let spoken = "";

const tongue = (code) => code.split(/[-_]/)[0];

export const isSpeaking = () => spoken && window.speechSynthesis?.speaking;

export function speak(text) {
  if (!window.speechSynthesis) return;
  spoken = text;
  speechSynthesis.cancel();
  // A voice that isn't on this device would send the players' names to another host.
  const voices = speechSynthesis.getVoices(), local = voices.filter((voice) => voice.localService);
  if (!text || (voices.length && !local.length)) return;
  const fitting = local.filter(({ lang }) => tongue(lang) === tongue(language()));
  const voice = fitting.find(({ lang }) => navigator.languages.includes(lang.replace("_", "-"))) ?? fitting[0] ?? local[0] ?? null;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: language(), rate: 0.9 }));
}
