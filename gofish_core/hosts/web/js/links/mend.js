// Puts right the address of a page that mail or chat has changed. It is safe in a service worker.

// Encoded once or more: a "/", a "#" or "?" and an "=". Proofpoint leaves a star for a "#".
const SLASH = /%(?:25)*2F/gi;
const PLACE_IN_PATH = /(?:%(?:25)*(?:23|3F)|\*)(?!.*\.(?:ipynb|html))([^/]*(?:=|%(?:25)*3D)[^/]*)$/i;
const ENCODED_EQUALS = /^[^=]*%(?:25)*3D[^=]*$/i;
const PUNCTUATION_AFTER_PAGE = /(\.ipynb|\.html)(?:[^a-z\d%]|%[\da-f]{2})+$/i;

const decodedOnce = (text) => new URLSearchParams(`it=${text.replaceAll("&", "%26")}`).get("it");
const decoded = (text) => decodedOnce(decodedOnce(decodedOnce(text)));

// Null if there is nothing to put right.
export function mended(address) {
  const url = new URL(address);
  const before = url.href;
  let path = url.pathname;
  // Binder passes on a path as it was given it, even one that a filter has encoded again.
  if (/\/voila%(?:25)*2F/i.test(path)) path = path.replace(SLASH, "/");
  const place = PLACE_IN_PATH.exec(path);
  if (place) {
    path = path.slice(0, place.index);
    url.hash = decoded(place[1]);
  } else if (ENCODED_EQUALS.test(url.hash)) {
    url.hash = decoded(url.hash.slice(1));
  }
  url.pathname = path.replace(PUNCTUATION_AFTER_PAGE, "$1");
  return url.href === before ? null : url.href;
}

// For a page's head, before anything reads the address.
export function mendAddress() {
  const address = mended(location.href);
  if (!address) return;
  if (new URL(address).pathname === location.pathname) {
    history.replaceState(history.state, "", address);
    return;
  }
  document.documentElement.hidden = true;
  location.replace(address);
}
