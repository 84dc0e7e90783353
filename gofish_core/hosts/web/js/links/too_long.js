// Says so when a link that is copied won't go into Google Classroom, and offers it as a file.

import { download } from "../table/download.js";
import { gettext } from "../table/words.js";

const CLASSROOM_LIMIT = 2024;

// A page that goes to the link. Unlike a lesson's own file, it holds no notes.
function pageFor(address) {
  const page = document.implementation.createHTMLDocument(document.title);
  const add = (parent, tag, fields) =>
    Object.assign(parent.appendChild(page.createElement(tag)), fields);
  add(page.head, "meta").setAttribute("charset", "utf-8");
  add(page.head, "meta", { httpEquiv: "refresh", content: `0; url=${address}` });
  add(page.body, "a", { href: address, textContent: gettext("Open Go Fish") });
  return `<!DOCTYPE html>${page.documentElement.outerHTML}`;
}

// `text` has just been copied, and may be no link.
export function tellIfTooLong(text, tell) {
  if (text.length <= CLASSROOM_LIMIT || !/^https?:\S+$/.test(text)) return;
  const advice = gettext(
    "This link is too long to attach in Google Classroom. Paste it into the instructions there, or attach it as a file.",
  );
  tell(advice, gettext("Download the link"), () => {
    download({ filename: "go-fish-link.html", text: pageFor(text) });
    tell();
  });
}
