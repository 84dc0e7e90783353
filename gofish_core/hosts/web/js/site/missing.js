// The 404 page, which is told neither its reader's language nor where the site starts.

import { bestOf } from "../table/chosen_language.js";

const editions = [...document.querySelectorAll("[data-edition]")];
const best = bestOf(editions.map((it) => it.lang));
for (const edition of editions) edition.hidden = edition.lang !== best;

async function findStart() {
  const folders = location.pathname.split("/").slice(0, -1);
  for (; folders.length; folders.pop()) {
    const start = `${location.origin}${folders.join("/")}/`;
    const record = await fetch(`${start}gofish-site.json`, { method: "HEAD" }).catch(() => null);
    if (!record?.ok) continue;
    for (const link of document.querySelectorAll("[data-edition] a")) link.href = start;
    return;
  }
}

if (!document.documentElement.hidden) findStart();
