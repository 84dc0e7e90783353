// Says so when a link that is copied won't go into Google Classroom, and offers it as a file.

import { gettext } from "../table/words.js";

const CLASSROOM_LIMIT = 2024;

// A page that goes to the link. Unlike a lesson's own file, it holds no notes.
function download(address) {
  const page = document.implementation.createHTMLDocument(document.title);
  const add = (parent, tag, fields) =>
    Object.assign(parent.appendChild(page.createElement(tag)), fields);
  add(page.head, "meta").setAttribute("charset", "utf-8");
  add(page.head, "meta", { httpEquiv: "refresh", content: `0; url=${address}` });
  add(page.body, "a", { href: address, textContent: gettext("Open Go Fish") });
  const href = URL.createObjectURL(new Blob(["<!DOCTYPE html>", page.documentElement.outerHTML]));
  Object.assign(document.createElement("a"), { href, download: "go-fish-link.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// `text` has just been copied, and may be no link.
export function tellIfTooLong(text, tell) {
  if (text.length <= CLASSROOM_LIMIT || !/^https?:\S+$/.test(text)) return;
  const advice = gettext(
    "This link is too long to attach in Google Classroom. Paste it into the instructions there, or attach it as a file.",
  );
  tell(advice, gettext("Download the link"), () => {
    download(text);
    tell();
  });
}
