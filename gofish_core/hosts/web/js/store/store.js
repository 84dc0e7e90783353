// All that the browser keeps for one table: its place, its work and its stars.
//
//   address.js  the place in the address     places.js  places in storage
//   work.js     lessons and hand-ins         backup.js  all of it as a file
//   controls.js the buttons and messages     carry.js   all of it to a new Binder session

import { collect, showEarned } from "../table/earned.js";
import { era, isOver } from "../table/storage.js";
import { placeInAddress } from "./address.js";
import { controlsAround } from "./controls.js";
import { placeInBrowser } from "./places.js";
import { activityOf, erase, forgetUnkept, isAtRisk, WORK_CHANGED, workOf } from "./work.js";

const SETTLING = 50; // Another tab's press comes as one event for each record.
// The first release stored teachers' notes among this table's places. Python says which.
const HELD_NOTES = "sheets";

// `key` is the activity's. Only JupyterLab, where the address isn't ours, gives `stem`.
export function storeFor(root, { name, key, origin, stem, address }) {
  const places = placeInBrowser({ name, key, origin, stem });
  const inAddress = stem ? null : placeInAddress(key, places.endOf);
  const activity = key.replace(/\s/g, encodeURIComponent);
  const work = workOf(activity);
  const controls = controlsAround(root, { onAgain, onBack });
  let page;
  let here; // the table's link
  let start; // the link that Start again opens
  let subject; // which of many things the page has open, such as teachers' lessons
  let dropped; // the link that Start again is leaving
  let asked; // the link being opened, which Python may spell another way in its reply
  let offered; // the link that the table was asked to shelve
  let isForgotten = false; // until the next press, nothing is stored
  let ownEra = era();
  let settling;

  const showWork = () => controls.showWork({ hasUnread: work.hasUnread() });
  const listen = (type, handle) => addEventListener(type, (it) => root.isConnected && handle(it));

  function comeIntoView() {
    root.focus({ preventScroll: true });
    root.parentElement.scrollIntoView({ block: "nearest" });
  }

  function onAgain() {
    dropped = here;
    page.open(start);
    comeIntoView();
  }

  function onBack() {
    page.open(places.earlier());
    comeIntoView();
  }

  function startAfresh() {
    ownEra = era();
    isForgotten = true;
    dropped = null;
    forgetUnkept();
    page.open(start);
  }

  function read() {
    places.adoptRestored();
    return inAddress?.read() ?? places.read() ?? "";
  }

  // Or this tab would go on showing, and would store again, what another has deleted.
  function readAgain(link) {
    clearTimeout(settling);
    settling = setTimeout(() => here && page.open(link ?? here), SETTLING);
  }

  // A page with many subjects returns to the place in each, when its link arrives.
  function placeToReturnTo(reply) {
    const hasArrived = (reply.start && !dropped) || reply.subject !== subject;
    subject = reply.subject;
    if (!subject || !hasArrived) return null;
    places.gatherReleasedSubjects();
    const left = reply.link === start && places.inSubject(subject);
    return left === start ? null : left;
  }

  function keepPlace({ link, start: isOpening, set_aside: isShelved, sitting }, played) {
    return places.write(link, {
      ...(isOpening ? { asked } : { from: here }),
      played,
      dropped,
      shelved: isShelved && offered,
      // A pupil's sitting has its place in the pupil's work.
      subject: subject && !sitting ? { subject, link: link === start ? null : link } : null,
    });
  }

  // Only the reply to an opening has a `start`.
  function write(reply, played, earns = true) {
    start = reply.subject ? (reply.shared ?? reply.link) : (reply.start ?? start);
    if (isOver(ownEra)) return startAfresh();
    if (reply.discard?.length) places.discard(reply.discard);
    const hasMoreToRead = work.write(reply);
    if (reply.start || reply.private) showWork();
    const left = placeToReturnTo(reply);
    if (left || hasMoreToRead) return page.open(left || reply.link);
    isForgotten &&= !played;
    const { line, setAside } = isForgotten ? {} : keepPlace(reply, played);
    inAddress?.write(reply.link, line);
    if (earns && !isForgotten) collect(root);
    const hasOwnWayBack = root.querySelector("[data-way-back]");
    const hasMoved = reply.start && reply.link !== here;
    // Where links are the usual way in, and all is kept apart from the place, none leaves a loss.
    const isLoss = dropped || !(subject || root.querySelector("[data-backup]"));
    // A child can't read the bar, and it would push their table off a phone's screen.
    const mayShowBar = !root.querySelector("[data-prompts]");
    controls.showPlace({
      canRestart: start && reply.link !== start,
      canReturn: places.earlier() && !hasOwnWayBack,
      ...(hasMoved && { justSetAside: Boolean(setAside && isLoss && mayShowBar) }),
    });
    if (reply.start) dropped = null;
    here = reply.link;
  }

  listen("storage", (event) => {
    if (start && isOver(ownEra)) startAfresh();
    else if (activityOf(event.key ?? "") === activity) readAgain();
    else if (event.key?.startsWith("gofish filed ")) showWork();
  });
  listen(WORK_CHANGED, ({ detail }) => {
    showWork();
    if (!detail.restored) return;
    controls.offerRestore("");
    readAgain(places.adoptRestored());
  });
  // A page that Back brings out of the browser's memory has missed all the news.
  listen("pageshow", (event) => event.persisted && readAgain(read() || null));
  listen("beforeunload", (event) => isAtRisk() && event.preventDefault());
  root.addEventListener("click", ({ target }) => {
    const other = target.closest("[data-erases]")?.dataset.erases;
    if (other) erase(other);
  });

  return {
    address,
    read,
    write,
    readAgain,
    offerRestore: controls.offerRestore,
    offerBackup: controls.offerBackup,
    attach: (mounted) => (page = mounted),

    painted() {
      showEarned(root);
      controls.painted();
    },

    // What Python needs, besides the link, to open it.
    opening(link) {
      const records = work.read();
      asked = link;
      offered = isForgotten ? null : (dropped ?? places.replacedBy(link));
      return {
        ...(records && { private: records }),
        ...(offered && { replaces: offered }),
        ...(key === HELD_NOTES && { kept: places.all(), in_address: link === inAddress?.read() }),
      };
    },
  };
}
