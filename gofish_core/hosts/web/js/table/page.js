// Sends clicks and keys as actions, and paints the replies. It knows nothing of Go Fish.
//
// A host gives: send(message), bookmark {read, write, address}, ownsPage, and `lost`,
// the words and button to show when no reply comes. It may give onSilence(), called then too,
// onPress(action), for what the user and not a timer sends,
// isStarting(), true while a reply may take any time, addressOf(href), the address to hand
// out for a link to another notebook, and forkOnBinder(), a promise of this copy's launch link.

import { linksOn } from "../links/for_pupils.js";
import { listenToControls } from "./controls.js";
import { download } from "./download.js";
import { keepFitting } from "./fit.js";
import { listenToFolds } from "./fold.js";
import { keptSwitchesOn } from "./kept_switches.js";
import { listenToKeys } from "./keys.js";
import { listenToMissedTaps } from "./missed_tap.js";
import { openNotesOn } from "./notes.js";
import { noticesOn } from "./notice.js";
import { keepInSight, paint } from "./paint.js";
import { presentingOn } from "./present.js";
import { soundsOn } from "./sound.js";
import { isSpeaking } from "./speech.js";
import { language } from "./words.js";

export const PATIENCE = 6000;
const KEEP_ALIVE = 60_000;
const LESSON = 90 * 60_000;

export function mount(root, host) {
  const stop = new AbortController();
  const listen = (target, type, handler, options) => target.addEventListener(type, handler, { ...options, signal: stop.signal });
  let moment = 0, link = "", shared = "", waiting = 0, lastUsed = Date.now();
  let autoTimer, lostTimer, working, played;
  const isWaiting = () => waiting > 0;
  const { tell, tellOfLoss, isLost } = noticesOn(root);
  const controls = listenToControls(root, { listen, onUse, isWaiting, isLost, tell });
  listenToKeys(root, { listen, ownsPage: host.ownsPage, isWaiting });
  const presenting = presentingOn(root, { listen, isWaiting, start: () => page.send({ do: "present" }) });
  listen(root, "click", (event) => openNotesOn(root, event));
  listenToFolds(root, listen);
  keepFitting(root, listen);
  const sounds = soundsOn(root, { listen, ownsPage: host.ownsPage, tell });
  listenToMissedTaps(root, { listen, isWaiting, sayAgain: sounds.sayAgain });
  const switches = keptSwitchesOn(root);
  const linkFields = linksOn(root, host, listen);
  root.classList.add("gf");
  root.tabIndex = -1;
  root.lang = language();

  function watch() {
    clearTimeout(lostTimer);
    root.ariaBusy = waiting > 0;
    if (!waiting || host.isStarting?.()) return;
    lostTimer = setTimeout(() => {
      lose();
      host.onSilence?.();
    }, PATIENCE);
  }

  // A reply that was lost on the way must not hold up the ones that follow it.
  function stopWaiting() {
    waiting = 0;
    working = false;
    watch();
  }

  function lose(text = host.lost[0], ...button) {
    stopWaiting();
    tellOfLoss(text, ...(button.length ? button : host.lost.slice(1)));
  }

  function post(message) {
    if (waiting++ === 0) watch();
    host.send(message);
  }

  function act(element, extra = {}) {
    autoTimer = clearTimeout(autoTimer);
    const action = { ...JSON.parse(element.dataset.do), ...extra };
    post({ action, moment });
    return action;
  }

  function actWhenQuiet(element, waited = Number(element.dataset.after)) {
    const mayWait = waited < Number(element.dataset.latest ?? Infinity);
    if (mayWait && isSpeaking()) autoTimer = setTimeout(actWhenQuiet, 100, element, waited + 100);
    else act(element);
  }

  function onUse(element, extra) {
    played = true;
    lastUsed = Date.now();
    if (!isLost()) tell();
    switches.pressed(element);
    const action = act(element, extra);
    host.onPress?.(action);
  }

  function receive(reply) {
    if (reply.worked) working = false;
    else if (!reply.pushed) {
      waiting = Math.max(0, waiting - 1);
      watch();
    }
    if (isLost()) tell();
    if (reply.link && !waiting) controls.acceptTyping();
    if (reply.html) {
      paint(root, reply.html, host.ownsPage);
      host.bookmark.painted?.();
      presenting.painted(reply);
      keepInSight(root);
      sounds.afterPaint(!played);
      moment = reply.moment;
    }
    if (reply.link) {
      ({ link, shared = link } = reply);
      host.bookmark.write(reply, played, !presenting.justLeft());
    }
    linkFields.fill(shared);
    if (reply.notice) tell(reply.notice);
    if (reply.download) download(reply.download);
    // Slow work is asked for after the paint, and clicks go on being answered while it runs.
    if (reply.chore && !working) {
      working = true;
      setTimeout(() => host.send({ chore: true }), reply.worked ? 0 : 20);
    }
    root.dataset.working = Boolean(working);
    if (waiting || (reply.worked && autoTimer)) return;
    if (controls.catchUp(reply.notice)) return;
    autoTimer = clearTimeout(autoTimer);
    // After a refusal the page waits for the user, or it would be refused again for ever.
    if (reply.notice) return;
    const forgotten = switches.toRestore();
    if (forgotten) return act(forgotten);
    const [auto] = [...root.querySelectorAll("[data-after]:not(fieldset:disabled *)")].sort((a, b) => a.dataset.after - b.dataset.after);
    if (auto) autoTimer = setTimeout(actWhenQuiet, auto.dataset.after, auto);
  }

  const ping = () => Date.now() - lastUsed < LESSON && post({ ping: true });
  const keepAlive = setInterval(ping, KEEP_ALIVE);
  listen(document, "visibilitychange", () => document.hidden || post({ ping: true }));
  function open(place = host.bookmark.read()) {
    tell();
    played = false;
    autoTimer = clearTimeout(autoTimer);
    post({ open: place, language: language(), ...host.bookmark.opening?.(place) });
  }
  if (host.ownsPage) listen(window, "hashchange", () => [link, ""].includes(host.bookmark.read()) || open());
  open();

  const page = {
    receive,
    open,
    links: () => [link, shared],
    tell,
    lose,
    ping: () => post({ ping: true }),
    send: (action) => post({ action, moment }),
    isWaiting,
    reopen() {
      stopWaiting();
      open();
    },
    unmount() {
      stop.abort();
      controls.stop();
      sounds.stop();
      presenting.stop();
      [autoTimer, lostTimer].forEach(clearTimeout);
      clearInterval(keepAlive);
    },
  };
  host.bookmark.attach?.(page);
  return page;
}
