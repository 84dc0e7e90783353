// Reads a table's words aloud.

let spoken = "";

export const isSpeaking = () => spoken && window.speechSynthesis?.speaking;

export function speak(text) {
  if (!window.speechSynthesis) return;
  spoken = text;
  speechSynthesis.cancel();
  // A voice that isn't on this device would send the players' names to another host.
  const voices = speechSynthesis.getVoices(), local = voices.filter((voice) => voice.localService);
  if (!text || (voices.length && !local.length)) return;
  const voice = local.find(({ lang }) => lang.startsWith("en")) ?? local[0] ?? null;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, rate: 0.9 }));
}
