// Fills a table's link fields. Those for pupils lead to where pupils open Go Fish, which is asked
// once, and kept as a record of work so that it goes into the backup.

import { erase, everyRecord, WORK_CHANGED, workOf } from "../store/work.js";
import { element } from "../table/element.js";
import { gettext, N_ } from "../table/words.js";
import { isSession, linkAt, placeIn, reachOf, siteOf } from "./where.js";

const ACTIVITY = "pupils";
const HERE = "here"; // in place of an address: wherever this page is
// Any other notebook may be the teacher's own, which only this server has.
const IN_EVERY_COPY = ["05_play", "08_puzzles", "11_variants", "classroom"];

const REACHES = {
  computer: N_("This link opens only on this computer."),
  network: N_("This link opens only on your network, and not at home."),
};

// The page's name and what follows "#", from a link to a notebook, a site's page or Binder.
function partsOf(link) {
  const launched = new URL(link, location).searchParams.get("urlpath");
  const [path, mark] = launched?.split("?") ?? link.split("#");
  return [path.split("/").pop().replace(/(--\w+)?(\.\w+)?$/, ""), mark];
}

// A restored backup is trusted no more than a paste.
function keptPlace() {
  const text = everyRecord(ACTIVITY)[0]?.text;
  try {
    return text === HERE ? HERE : placeIn(text);
  } catch {
    return null;
  }
}

function keepPlace(place) {
  erase(ACTIVITY);
  workOf(ACTIVITY).write({ private: { address: place } });
  dispatchEvent(new CustomEvent(WORK_CHANGED, { detail: {} }));
}

function button(textContent, onPress) {
  const onclick = (event) => event.detail > 1 || onPress();
  return element("button", { type: "button", className: "gf-button", textContent, onclick });
}

function question({ ownReach, onAnswer }) {
  const field = element("input", { inputMode: "url", dir: "ltr", autocapitalize: "off" });
  const label = element("label", {}, gettext("Your site, Binder link or school server"), field);
  const use = element("button", { className: "gf-button gf-primary" }, gettext("Use this address"));
  const form = element("form", { onsubmit }, label, use);
  const problem = element("p", { className: "gf-receipt", hidden: true });
  const offers = element("div", { className: "gf-offers" });
  const stay = {
    computer: gettext("Only on this computer"),
    network: gettext("Only on this network"),
    anywhere: gettext("At this page’s address"),
  };
  const heading = element("h3", {}, gettext("Where do your pupils open Go Fish?"));
  const why = element("p", {}, gettext("Links for pupils will lead there. You are asked only once."));
  const here = element("p", {}, ownReach ? button(stay[ownReach], () => onAnswer(HERE)) : "");
  const shown = element("div", { className: "gf-asking-where" }, heading, why, form, problem);
  shown.append(offers, here);
  problem.setAttribute("role", "alert");

  function onsubmit(event) {
    event.preventDefault();
    event.stopPropagation();
    try {
      onAnswer(placeIn(field.value));
    } catch (error) {
      Object.assign(problem, { textContent: error.message, hidden: false });
    }
  }

  function offer(place, name, note) {
    const address = element("bdi", { translate: false }, place);
    const words = element("span", {}, address, element("small", {}, note));
    return element("p", {}, button(name, () => onAnswer(place)), words);
  }

  function suggest(launch) {
    const site = siteOf(launch);
    const ifPublished = gettext("Best for homework, once you have published it.");
    const ifPublic = gettext("The repository must be public. Binder can take minutes to start.");
    offers.replaceChildren(
      site ? offer(site, gettext("Use this site"), ifPublished) : "",
      offer(placeIn(launch), gettext("Use Binder"), ifPublic),
    );
  }

  return { shown, field, suggest };
}

export function linksOn(root, host, listen) {
  const panel = element("div", { className: "gf-where" });
  const ownAddress = (href) => host.addressOf?.(href) ?? new URL(href, location).href;
  let shared = "";
  let asking;
  let isChanging = false;
  let told; // what the panel says while it asks nothing
  panel.isNotice = true; // so that a redraw of the table leaves it in place

  // Null if pupils would have to log in as the teacher.
  function ownReach() {
    const own = new URL(ownAddress("index.ipynb#"));
    const reach = reachOf(own);
    return reach !== "computer" && isSession(own) ? null : reach;
  }

  function onAnswer(place) {
    isChanging = false;
    keepPlace(place);
    root.querySelector("[data-for-pupils] ~ * [data-copy]")?.focus();
  }

  function onChange() {
    isChanging = true;
    fill();
    asking.field.focus();
  }

  function ask(place) {
    if (asking) return;
    asking = question({ ownReach: ownReach(), onAnswer });
    asking.field.value = place ?? "";
    told = null;
    panel.replaceChildren(asking.shown);
    const { suggest } = asking;
    host.forkOnBinder?.().then((launch) => launch && suggest(launch));
  }

  function tell(place) {
    const address = place ?? placeOfThisPage();
    if (told === address) return;
    told = address;
    asking = null;
    const where = gettext("Pupils open Go Fish at {address}", { address });
    const limit = REACHES[reachOf(address)];
    const words = element("span", {}, where, element("small", {}, limit ? gettext(limit) : ""));
    panel.replaceChildren(element("p", {}, words, button(gettext("Change the address"), onChange)));
  }

  function placeOfThisPage() {
    const own = new URL(ownAddress("index.ipynb#"));
    return own.origin + own.pathname.replace(/index\.ipynb$/, "");
  }

  function fill(link = shared) {
    shared = link;
    if (!root.querySelector("[data-link], [data-link-of]")) return;
    const kept = keptPlace();
    const place = kept === HERE ? null : kept;
    for (const field of root.querySelectorAll("[data-link]")) {
      const own = host.bookmark.address(shared);
      const [page, mark] = partsOf(own);
      field.value = (place && IN_EVERY_COPY.includes(page) && linkAt(place, page, mark)) || own;
    }
    const spot = root.querySelector("[data-for-pupils]");
    for (const field of root.querySelectorAll("[data-link-of]")) {
      const anchor = field.closest(".gf-link").querySelector("a");
      anchor.dataset.drawn ??= anchor.getAttribute("href");
      const { drawn } = anchor.dataset;
      const isElsewhere = Boolean(place && spot);
      field.value = isElsewhere ? linkAt(place, ...partsOf(drawn)) : ownAddress(drawn);
      anchor.setAttribute("href", (isElsewhere && field.value) || drawn);
      anchor.toggleAttribute("data-notebook", !(isElsewhere && field.value));
    }
    if (!spot) return;
    if (panel.parentNode !== spot) spot.append(panel);
    if (isChanging || (!kept && ownReach() !== "anywhere")) ask(place);
    else tell(place);
  }

  for (const type of ["storage", WORK_CHANGED]) listen(window, type, () => fill());
  return { fill };
}
