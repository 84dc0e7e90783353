// Hands a file to the user.

export function download({ filename, text, base64 }) {
  const content = base64 ? Uint8Array.from(atob(text), (it) => it.charCodeAt(0)) : text;
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
