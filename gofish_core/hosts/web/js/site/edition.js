// A page's address names no language, so that a link opens in its opener's. The file there is English,
// and this runs first in it, to go on to the reader's edition before anything else is fetched.

import { bestOf } from "../table/chosen_language.js";
import { era, isOver } from "../table/storage.js";

// `files` has this page's file in each language, English first.
export function openEdition(own, files, preloads) {
  const wanted = bestOf(Object.keys(files)), address = new URL(location), asked = address.searchParams.get("language");
  const at = (code) => Object.assign(new URL(files[code], address), { search: address.search, hash: address.hash });
  // With no network, the edition that was asked for may not be the one that came.
  if (wanted !== own && wanted !== asked) {
    address.searchParams.set("language", wanted);
    if (isOver(history.state?.era ?? era())) address.hash = "";
    stop();
    return location.replace(at(wanted));
  }
  document.documentElement.toggleAttribute("data-other-language", wanted !== own);
  if (asked) address.searchParams.delete("language");
  if ((asked || own !== "en") && location.protocol !== "file:") history.replaceState(history.state, "", at("en"));
  for (const href of preloads) document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", crossOrigin: "", href }));
}
