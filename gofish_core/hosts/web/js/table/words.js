// The scripts' sentences, in the page's language. Each must be written in a call of gettext or N_,
// as one string in double quotes, for the catalogues to find it.

let spoken = JSON.parse(document.getElementById("gofish-words")?.textContent ?? "null");

export const language = () => spoken?.language ?? "en";

// For a host with no page of ours around it.
export function adoptWords(given) {
  spoken ??= given;
}

export function gettext(text, facts = {}) {
  return (spoken?.words[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

// Marks a constant. Pass it to gettext when it is shown.
export const N_ = (text) => text;
