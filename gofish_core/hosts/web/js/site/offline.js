// A service worker that keeps one whole build in one language, and serves it whether or not there is a network.
// A new build takes over only once every file of it has arrived.

import { mended } from "../links/mend.js";

const scope = registration.scope;
// Other sites on this origin have caches too. An address holds no spaces.
const PREFIX = `gofish ${scope} `;
const cacheFor = (language) => `${PREFIX}${SITE.build} ${language}`;
const CACHE = cacheFor(SITE.language);
const address = (name) => new URL(name.split("/").map(encodeURIComponent).join("/"), scope).href;
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// Files in these two folders never change, so a page of the last build may still have its own.
const isLasting = (name) => /^(assets|pyodide-[^/]+)\//.test(name);
async function keptByAnyBuild(name) {
  for (const cacheName of await ourCaches()) {
    const kept = await caches.match(address(name), { cacheName });
    if (kept) return kept;
  }
}

async function fresh(name) {
  const integrity = SITE.lasting[name];
  const anew = () => fetch(address(name), { integrity, cache: "reload" });
  const response = integrity ? ((await keptByAnyBuild(name)) ?? (await fetch(address(name), { integrity }).catch(anew))) : await anew();
  if (!response.ok) throw new Error(`${name} answered ${response.status}.`);
  if (SITE.pages.includes(name) && !(await response.clone().text()).includes(`data-build="${SITE.build}"`)) {
    throw new Error(`${name} is from another build.`);
  }
  // A page can't be opened from a response that was redirected.
  return response.redirected ? new Response(await response.blob(), response) : response;
}

const EVERY_FILE = new Set([SITE.first, Object.keys(SITE.lasting), SITE.pages, SITE.others].flat());

async function keep(names) {
  const responses = new Map();
  async function inTurn(queue) {
    for (const name of queue) responses.set(name, await fresh(name));
  }
  const big = SITE.big.filter((name) => names.includes(name));
  // Two at a time, so that the page which is opened meanwhile gets its share of a slow link.
  await Promise.all([big, names.filter((name) => !big.includes(name))].map(inTurn));
  const cache = await caches.open(CACHE);
  await Promise.all([...responses].map(([name, response]) => cache.put(address(name), response)));
}

async function install() {
  await keep([...EVERY_FILE]);
  await skipWaiting();
}

async function lacking() {
  const requests = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const kept = new Set(requests.map((it) => it.url));
  return [...EVERY_FILE].filter((name) => !kept.has(address(name)));
}

// Another app on this origin may have emptied the cache since it was filled.
let refilling;
async function report(page) {
  const tell = (names) => page.postMessage({ build: SITE.build, isWhole: !names.length });
  const names = await lacking();
  tell(names);
  if (!names.length) return;
  // It fails with no network, and when a newer build is out. That one then installs itself.
  refilling ??= keep(names).catch(() => {});
  await refilling;
  refilling = null;
  tell(await lacking());
}

async function activate() {
  const older = (await ourCaches()).filter((name) => name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

// As in_edition names them, in addresses.py.
const ending = (language) => (language === "en" ? ".html" : `--${language}.html`);

// An address that names no language gets ours. So does any other, when there is no network.
function page(request, name, asked) {
  const named = SITE.languages.find((it) => it !== "en" && name.endsWith(ending(it)));
  const stem = name.slice(0, -ending(named ?? "en").length), wanted = named ?? asked ?? SITE.language;
  if (!SITE.pages.includes(stem + ending(SITE.language))) return;
  const kept = (language) => caches.match(address(stem + ending(language)), { cacheName: cacheFor(language) });
  return kept(wanted).then((response) => response ?? fetch(request).catch(() => kept(SITE.language)));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(report(event.source)));

addEventListener("fetch", (event) => {
  const { request } = event, url = new URL(request.url), path = url.origin + url.pathname;
  if (request.method !== "GET" || !path.startsWith(scope)) return;
  const meant = request.mode === "navigate" && mended(path + url.search);
  if (meant) return event.respondWith(Response.redirect(meant));
  const name = decodeURIComponent(path.slice(scope.length)) || "index.html";
  // Some hosts drop the .html from an address.
  const answer = page(request, name.replace(/(\.html)?$/, ".html"), url.searchParams.get("language"));
  if (answer) return event.respondWith(answer);
  const isOurs = SITE.others.includes(name);
  if (!isOurs && !isLasting(name)) return;
  const kept = isOurs ? caches.match(address(name), { cacheName: CACHE }) : keptByAnyBuild(name);
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});
