// Where pupils open Go Fish: reads an address as people paste it, and makes links for it.
//
// A place is kept as its front page's address, in one of three forms:
//
//   a site    https://school.example/gofish/
//   a server  http://10.0.0.5:8866/voila/render/index.ipynb
//   Binder    https://mybinder.org/v2/gh/OWNER/NAME/HEAD
//
// A server also answers a site's links, so an address that could be either is taken for a site.

import { gettext, N_ } from "../table/words.js";

// Web servers refuse an address of 8 KB, and Binder passes ours on inside another.
export const LONGEST_LAUNCH = 6000;
const LONGEST_PASTE = 100_000;
const BINDER = "https://mybinder.org";
const BINDER_FOLDER = "voila/render/notebooks/";

const LAUNCH = /^(.*?\/v2\/(?:gh\/[^/]+\/[^/]+|(?:gl|git)\/[^/]+))(?:\/(.+?))?\/?$/;
const SERVED = /^(.*?\/voila\/render\/(?:[^/]+\/)*)/;
const LOGGED_IN = /\/user\/[^/]+\/(?:$|voila|doc|notebooks)|\/(?:lab|tree)(?:$|\/(?:tree|work))/;
// Some hosts leave out ".html".
const PAGE = /\.(?:html?|ipynb)$|^(?:index$|\d\d_|plan_|own_lesson|hand_ins|\w+_game$)|--\w\w$/;
const PAGE_OR_FOLDER = /^(?:kit|learn|classroom|sheets|choosing|unit)$/;
const THIS_COMPUTER = /^(?:(?:.*\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_NUMBER = /^(?:10\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const PRIVATE_NAME = /^[\w-]+$|^\[f|\.(?:local|lan|internal|home\.arpa)$/;

const NOT_AN_ADDRESS = N_("That is not a web address. Open Go Fish as a pupil would, and copy the address from the browser.");
const NOT_THE_WEB = N_("Pupils need an address that starts with https:// or http://.");
const A_SESSION = N_("That address is for your own session. Pupils could only open it with your token, which gives full control. Paste the Binder launch link or the repository instead.");
const NO_REPOSITORY = N_("That address names no repository. Paste the whole Binder launch link, or the repository’s address.");
const UNCLEAR = N_("That could be one page of a site, or its folder. Paste the address of the site’s front page, with / at the end.");

const refusal = (text) => new Error(gettext(text));

// "computer", "network" or "anywhere".
export function reachOf(address) {
  const { hostname } = new URL(address);
  if (THIS_COMPUTER.test(hostname)) return "computer";
  return PRIVATE_NUMBER.test(hostname) || PRIVATE_NAME.test(hostname) ? "network" : "anywhere";
}

export const isSession = (url) => url.searchParams.has("token") || LOGGED_IN.test(url.pathname);

// Out of a sentence, quotes or a badge's Markdown or HTML, where the picture's address comes too.
function addressIn(pasted) {
  const text = pasted.normalize("NFKC").replace(/\p{Cf}/gu, "").trim();
  const found = text.match(/\b[a-z]{1,9}:\/\/[^\s<>"'“”()]+/gi) ?? [text];
  const address = found.find((it) => !/badge[\w-]*\.svg/.test(it)) ?? found[0];
  return address.replace(/^[<"'“(]+/, "").replace(/[>"'”).,;!]{1,9}$/, "");
}

function withScheme(address) {
  const ssh = /^(?:ssh:\/\/)?git@([^:/]+)[:/](.*)/.exec(address);
  if (ssh) return `https://${ssh[1]}/${ssh[2]}`;
  if (/^[a-z]+:(?!\d)/i.test(address)) return address;
  if (/^(?!localhost\/)[\w-]+\/[\w.-]+$/.test(address)) return `https://github.com/${address}`;
  // A lone word is no address, and nor is one for e-mail.
  if (!/^[^/@]*(?:\.|:\d|localhost)[^/@]*(?:\/|$)/.test(address)) throw refusal(NOT_AN_ADDRESS);
  const isLocal = /^[^/]*:\d/.test(address) || reachOf(parsed(`http://${address}`)) !== "anywhere";
  return `${isLocal ? "http" : "https"}://${address}`;
}

function parsed(address) {
  if (/\s/.test(address.split("/", 3).join(""))) throw refusal(NOT_AN_ADDRESS);
  try {
    return new URL(address);
  } catch {
    throw refusal(NOT_AN_ADDRESS);
  }
}

// Binder opens any public repository at once. Its site may never have been published.
function launchOf(host, path) {
  const isGitHub = host === "github.com";
  const parts = isGitHub ? /^\/([^/]+\/[^/]+)(?:\/(.*))?/ : /^\/([^/]+\/.+?)(?:\/-\/(.*)|\/)?$/;
  const [, name, page = ""] = parts.exec(path) ?? [];
  if (!name) throw refusal(NO_REPOSITORY);
  const repository = name.replace(/\.git$/, "");
  const branch = /^(?:tree|blob|commit)\/([^/]+)/.exec(page)?.[1] ?? "HEAD";
  const spec = isGitHub ? `gh/${repository}` : `gl/${encodeURIComponent(repository)}`;
  return `${BINDER}/v2/${spec}/${branch}`;
}

// Only the origin and the path are kept, so never a password or a token.
// Throws an error whose message is for the user.
export function placeIn(pasted) {
  if (pasted.length > LONGEST_PASTE) throw refusal(NOT_AN_ADDRESS);
  const url = parsed(withScheme(addressIn(pasted)));
  if (!/^https?:$/.test(url.protocol)) throw refusal(NOT_THE_WEB);
  // Safe Links and Google's redirect.
  const wrapped = url.searchParams.get("url") ?? url.searchParams.get("q");
  if (/^https?:/.test(wrapped)) return placeIn(wrapped);
  const { origin, pathname } = url;
  const host = url.hostname.replace(/^www\./, "");
  if (["github.com", "gitlab.com"].includes(host)) return launchOf(host, pathname);
  const launch = LAUNCH.exec(pathname);
  if (launch) return `${origin}${launch[1]}/${launch[2] ?? "HEAD"}`;
  if (host === "mybinder.org") throw refusal(NO_REPOSITORY);
  if (isSession(url) || host.endsWith(".mybinder.org")) throw refusal(A_SESSION);
  const served = SERVED.exec(pathname);
  if (served) return `${origin}${served[1]}index.ipynb`;
  const last = pathname.split("/").pop();
  if (PAGE.test(last) || url.hash.includes("=")) return new URL(".", origin + pathname).href;
  if (PAGE_OR_FOLDER.test(last)) throw refusal(UNCLEAR);
  return `${origin}${pathname}${last && "/"}`;
}

// Where GitHub publishes the site of the repository that Binder launches, or null.
export function siteOf(launch) {
  const [, name, repository] = /\/v2\/gh\/([^/]+)\/([^/]+)/.exec(launch) ?? [];
  if (!name) return null;
  const host = `${name.toLowerCase()}.github.io`;
  return `https://${host}/${repository.toLowerCase() === host ? "" : `${repository}/`}`;
}

// `page` is a notebook's name, and `mark` what follows "#". Empty if Binder would refuse it.
export function linkAt(place, page, mark = "") {
  if (LAUNCH.test(new URL(place).pathname)) {
    const path = `${BINDER_FOLDER}${page}.ipynb${mark && "?"}${mark}`;
    const link = `${place}?urlpath=${encodeURIComponent(path)}`;
    return link.length > LONGEST_LAUNCH ? "" : link;
  }
  const suffix = place.endsWith(".ipynb") ? "ipynb" : "html";
  return new URL(`${page}.${suffix}${mark && "#"}${mark}`, place).href;
}
