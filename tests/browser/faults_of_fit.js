// What a learner can't see or press without scrolling. It reads boxes and no words, so it suits any language.

const NEEDED = `[role=status], .gf-caption > button, .gf-onward > a, .gf-choices > *, .gf-steps button, .gf-player, .gf-hand, .gf-books, .gf-ocean, .gf-chooser, .gf-result li,
  .gf-other-ranks, .gf-stage, .gf-felt, .gf-beside, .gf-felt button, .gf-stage .gf-ask-card, .gf-strip, [data-subject] .gf-grid, [data-needed]`;
const SMALLEST_TARGET = 44, SMALLEST_WORDS = 12;

// On a page that `mayScroll` down, each thing need only be whole and uncovered once it is scrolled to.
function faultsOfFit(mayScroll) {
  const root = document.querySelector(".gf"), faults = new Set();
  const shown = (selector) => [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility() && it.getBoundingClientRect().height);
  const name = (it) => `${it.localName}.${it.classList[0] ?? it.parentElement.classList[0]}`;
  const report = (it, fault) => faults.add(`${name(it)} ${fault}`);
  const beyond = (box, frame) => Math.round(Math.max(frame.top - box.top, box.bottom - frame.bottom, frame.left - box.left, box.right - frame.right));
  const screen = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight);
  if (mayScroll || !root.dataset.sideways) scrollTo(0, 0);

  // A puzzle's moves are read in the strip if there is one, and otherwise in the inspector.
  const moves = shown(".gf-strip [data-needed]").length ? [] : shown(".gf-moves-told li");
  // A dialog covers the rest on purpose. Its buttons are what is needed then.
  const inDialog = shown("dialog[open] :is(h3, .gf-button)");
  for (const it of inDialog.length ? inDialog : [...shown(NEEDED), ...moves]) {
    if (mayScroll) scrollBy(0, it.getBoundingClientRect().top);
    const box = it.getBoundingClientRect();
    const off = beyond(box, mayScroll ? new DOMRect(0, box.y, screen.width, box.height) : screen);
    if (off > 0) {
      report(it, `is ${off} px off the screen`);
      continue;
    }
    for (let frame = it.parentElement; frame !== root; frame = frame.parentElement) {
      if (inDialog.length && !frame.closest("dialog")) break;
      const cut = getComputedStyle(frame).overflow !== "visible" && beyond(box, frame.getBoundingClientRect());
      if (cut > 1) report(it, `is cut by ${cut} px in ${name(frame)}`);
    }
    const region = it.closest(".gf-board > *") ?? root;
    for (const down of [0.15, 0.5, 0.85]) {
      const top = document.elementFromPoint(box.x + box.width / 2, Math.min(box.y + box.height * down, innerHeight - 1));
      if (!(it.matches("button") ? it : region).contains(top)) report(it, `is under ${name(top)}`);
    }
  }

  for (const bubble of shown(".gf-bubble")) {
    const over = bubble.getBoundingClientRect();
    if (beyond(over, new DOMRect(0, over.y, screen.width, over.height)) > 0) report(bubble, "is off the side of the screen");
    for (const it of shown(".gf-hand .gf-card, .gf-book, .gf-pile-label b, .gf-ribbon > *, .gf-pile > *, .gf-bubble")) {
      if (it === bubble) continue;
      const box = it.getBoundingClientRect(), x = box.x + box.width / 4, y = box.y + box.height / 4;
      if (x > over.left && x < over.right && y > over.top && y < over.bottom) report(it, "is under a speech bubble");
    }
  }

  for (const badge of shown(".gf-colours")) {
    const over = badge.getBoundingClientRect();
    for (const it of badge.parentElement.querySelectorAll(".gf-name > *")) {
      const words = document.createRange();
      words.selectNodeContents(it);
      const box = words.getBoundingClientRect();
      const across = Math.min(box.right, over.right) - Math.max(box.left, over.left);
      const down = Math.min(box.bottom, over.bottom) - Math.max(box.top, over.top);
      if (Math.min(across, down) > 2) report(it, "is under a team's badge");
    }
  }

  if (document.documentElement.scrollWidth > screen.width) faults.add("the page scrolls sideways");
  for (const it of shown(":is(.gf-toolbar, .gf-table, .gf-stage, .gf-bar) :is(button, summary, select, a)")) {
    if (Math.min(it.offsetWidth, it.offsetHeight) < SMALLEST_TARGET) report(it, `is a target of ${it.offsetWidth}x${it.offsetHeight}`);
  }
  for (const it of shown(":is(.gf-status, .gf-strip, .gf-stage) :is(p, li), .gf-name *")) {
    if (Number.parseFloat(getComputedStyle(it).fontSize) < SMALLEST_WORDS) report(it, "has words too small to read");
  }

  // Each part of the board comes below the one that Tab reaches before it, or to its right.
  const parts = shown(".gf-board > :not(dialog), .gf-bar > *, .gf-felt, .gf-beside").filter((it) => it.querySelector("button, a, select"));
  for (const [at, it] of parts.entries()) {
    const before = parts[at - 1];
    if (!before || before.contains(it)) continue;
    // Beside a crowded sideways table, the toolbar heads the words instead.
    if (before.matches('[data-sideways~="tall"] .gf-toolbar')) continue;
    const box = it.getBoundingClientRect(), last = before.getBoundingClientRect();
    if (box.top < last.bottom - 1 && box.left < last.right - 1) report(it, `is seen before ${name(before)}, and reached after it`);
  }
  return [...faults];
}

// Stands in for a language whose sentences and labels are a quarter longer.
function lengthened(html) {
  const page = document.createElement("template");
  page.innerHTML = html;
  const texts = document.createTreeWalker(page.content, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const words = texts.currentNode.data.trim();
    if (words.length > 3) texts.currentNode.data += words.slice(0, Math.round(words.length / 4));
  }
  return page.innerHTML;
}
