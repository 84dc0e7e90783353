// Where each table has got to, for the next visit. A place is a link, and gives way to work.
//
// The slot NAME holds a table's link, and "NAME notes" the rest. A `line` numbers one unbroken
// run of play, so that an old address can be traced to where that run ended.

import { OURS, readJson, readSlot, slots, withStorage, writeAll } from "../table/storage.js";

const MOST_EARLIER = 10;
const MOST_SUBJECTS = 20;
const DAY = 24 * 60 * 60_000;
// "place NOTEBOOK KEY" on a page, and "BASE KEY ORIGIN" in JupyterLab.
const PAGE_SLOT = /^gofish place (\S+) (\S+)$/;
const LAB_SLOT = /^gofish \/\S* (\S+) (\d+)$/;
const RESTORED = `${OURS}restored `;

const isLink = (it) => typeof it === "string" && it !== "";
const listOf = (it) => (Array.isArray(it) ? it : []);
const today = () => Math.floor(Date.now() / DAY);
const notebookAt = (path) => path.replace(/^.*\/|\.(ipynb|html)$/g, "");

function firstOfEach(items, identity) {
  const seen = new Set();
  return items.filter((it) => !seen.has(identity(it)) && seen.add(identity(it)));
}

// Notes come from any release and from backups, so nothing about them is assumed.
function tidied(notes) {
  const earlier = listOf(notes.earlier)
    .map((it) => (isLink(it) ? { link: it } : { link: it?.link, line: it?.line }))
    .filter((it) => isLink(it.link));
  const subjects = listOf(notes.subjects)
    .map((it) => ({ subject: it?.subject, link: it?.link }))
    .filter((it) => isLink(it.subject) && isLink(it.link));
  return {
    origin: String(notes.origin),
    played: notes.played !== false,
    line: Number(notes.line) || 0,
    day: Number(notes.day) || 0,
    earlier: firstOfEach(earlier, (it) => it.link).slice(0, MOST_EARLIER),
    subjects: firstOfEach(subjects, (it) => it.subject).slice(0, MOST_SUBJECTS),
  };
}

// The slots that may be emptied to make room, in groups, the longest unused first.
export function placesByAge() {
  const groups = new Map();
  for (const slot of slots()) {
    if (!/^gofish (place |restored |\/)/.test(slot) || slot.endsWith(" private")) continue;
    const table = slot.replace(/ notes$/, "");
    groups.set(table, [table, `${table} notes`]);
  }
  const dayOf = ([, notes]) => Number(readJson(notes)?.day) || 0;
  const dated = [...groups.values()].map((group) => ({ group, day: dayOf(group) }));
  return dated.sort((a, b) => a.day - b.day).map((it) => it.group);
}

// Every table's places, under names that mean the same on any host.
export function everyPlace() {
  return slots().flatMap((slot) => {
    if (slot.startsWith(RESTORED)) return listOf(readJson(slot));
    const onPage = PAGE_SLOT.exec(slot);
    const inLab = LAB_SLOT.exec(slot);
    if (!onPage && !inLab) return [];
    const notes = tidied({ origin: inLab?.[2], ...readJson(`${slot} notes`) });
    const notebook = onPage ? notebookAt(onPage[1]) : "";
    return { ...notes, key: onPage?.[2] ?? inLab[1], notebook, link: readSlot(slot) };
  });
}

// A restored place waits until its table opens, since only that knows its name on this host.
export function restorePlaces(places) {
  for (const place of places) {
    const { key, notebook, link } = place ?? {};
    if (!isLink(key) || !isLink(link)) continue;
    const arrived = { ...tidied(place), key, notebook: String(notebook), link };
    const waiting = firstOfEach([arrived, ...listOf(readJson(RESTORED + key))], (it) => it?.link);
    writeAll([[RESTORED + key, JSON.stringify(waiting.slice(0, MOST_EARLIER))]]);
  }
}

// `origin` changes when the notebook is edited, and the table then starts afresh.
// In JupyterLab it is part of the name, after `stem`.
export function placeInBrowser({ name, key, origin, stem }) {
  const slot = OURS + name;
  const notesSlot = `${slot} notes`;
  const notebook = stem ? null : notebookAt(name.split(" ")[1]);

  // Early versions kept a place in JupyterLab without notes.
  function strays() {
    const isOurs = (it) => it !== slot && it.startsWith(OURS + stem) && LAB_SLOT.test(it);
    return stem ? slots().filter((it) => isOurs(it) && !readSlot(`${it} notes`)).map(readSlot) : [];
  }

  function load() {
    const notes = readJson(notesSlot) ?? { earlier: strays() };
    return { ...tidied({ origin, ...notes }), link: readSlot(slot) };
  }

  function save({ link, ...notes }, alsoDeleting = []) {
    const text = JSON.stringify(tidied({ ...notes, day: today() }));
    const deletions = alsoDeleting.map((it) => [it, null]);
    return writeAll([[slot, link], [notesSlot, text], ...deletions], placesByAge);
  }

  const isCurrent = (place) => place.origin === String(origin);

  return {
    read() {
      const place = load();
      return isCurrent(place) ? place.link : null;
    },

    // The place that `link` would put out of reach.
    replacedBy(link) {
      const place = load();
      return link && isCurrent(place) && place.played && place.link !== link ? place.link : null;
    },

    earlier: () => load().earlier[0]?.link,

    all() {
      const place = load();
      return [place, ...place.earlier].map((it) => it.link).filter(isLink);
    },

    discard(links) {
      const place = load();
      const earlier = place.earlier.filter((it) => !links.includes(it.link));
      save({ ...place, earlier, link: links.includes(place.link) ? null : place.link });
    },

    endOf(line) {
      const place = load();
      return [...(isCurrent(place) ? [place] : []), ...place.earlier]
        .find((it) => it.line === line)?.link;
    },

    inSubject: (subject) => load().subjects.find((it) => it.subject === subject)?.link,

    // This place was played `from` another, or holds one that the table has `shelved`. Otherwise
    // it replaces the last, which joins the earlier ones if it was played.
    // `asked` is this place as it was spelled when it was opened.
    // `dropped` is the place that Start again left. `subject` has a link, or null to forget it.
    write(link, { from, asked, played, dropped, shelved, subject }) {
      const was = load();
      const carriesOn = was.link && [from, asked, link, shelved].includes(was.link);
      const returned = was.earlier.find((it) => [link, asked].includes(it.link));
      const isLeft = was.link && !carriesOn && was.played;
      const left = isLeft ? [was] : [];
      const undone = dropped && dropped !== shelved ? [{ link: dropped }] : [];
      // The place that a return leaves goes last, so that going back again reaches each in turn.
      const earlier = returned ? [...was.earlier, ...left] : [...left, ...was.earlier];
      const newLine = Math.max(was.line, ...was.earlier.map((it) => Number(it.line) || 0)) + 1;
      const line = carriesOn ? was.line : (returned?.line ?? newLine);
      const others = was.subjects.filter((it) => it.subject !== subject?.subject);
      save({
        link,
        origin,
        line,
        played: Boolean(played || returned || (carriesOn && was.played)),
        earlier: [...earlier, ...undone].filter((it) => ![link, asked].includes(it.link)),
        subjects: subject?.link ? [subject, ...others] : others,
      });
      return { line, setAside: Boolean((isLeft && !returned) || undone.length) };
    },

    // The first release gave each subject a slot for ever, and each pupil's sitting one too.
    // A sitting's place is in the pupil's work, so those go.
    gatherReleasedSubjects() {
      const subjectOf = (it) => it.slice(slot.length + 1);
      const isSubject = (it) => /^[\da-f]+(-\d+)?$/.test(subjectOf(it));
      const found = slots().filter((it) => it.startsWith(`${slot} `) && isSubject(it));
      if (!found.length) return;
      const subjects = found.map((it) => ({ subject: subjectOf(it), link: readSlot(it) }));
      const place = load();
      place.subjects.push(...subjects.filter((it) => !it.subject.includes("-")));
      save(place, found);
    },

    // A restored place is opened only where nothing has been played, and is else an earlier one.
    adoptRestored() {
      const waiting = listOf(readJson(RESTORED + key)).filter((it) => isLink(it?.link));
      const isOurs = (it) => isCurrent(it) || it.notebook === notebook;
      if (!waiting.some(isOurs)) return null;
      let place = load();
      let opened = null;
      for (const restored of waiting.filter(isOurs)) {
        const { played, earlier, subjects } = tidied(restored);
        if (played && isCurrent(restored) && !(place.link && place.played)) {
          opened = restored.link;
          place = { ...place, origin, played, link: opened };
        }
        const links = [...(played ? [restored.link] : []), ...earlier.map((it) => it.link)];
        place.earlier.push(...links.filter((it) => it !== place.link));
        place.subjects.push(...subjects);
      }
      const rest = waiting.filter((it) => !isOurs(it));
      if (save(place, rest.length ? [] : [RESTORED + key]) && rest.length) {
        withStorage((storage) => storage.setItem(RESTORED + key, JSON.stringify(rest)));
      }
      return opened;
    },
  };
}
