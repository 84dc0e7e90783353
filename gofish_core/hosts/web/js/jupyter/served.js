// The widget's module on a page of ours, for a table inside another widget, which Voila draws.
// It takes the page's cached script and styles, so that no kernel need build and send them.

import { pageConfig } from "./internals.js";

export async function render(view) {
  const { tableScript, tableStyles } = pageConfig();
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: tableStyles });
  const styled = new Promise((onload, onerror) => {
    document.head.append(Object.assign(link, { onload, onerror }));
  });
  const [script] = await Promise.all([import(new URL(tableScript, location).href), styled]);
  return script.default.render(view);
}
