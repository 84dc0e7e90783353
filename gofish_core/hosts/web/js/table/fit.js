// Draws the table as large as it can be while the whole board stays on the screen.
//
// The styles say how much room there is, as the board's min-height, and size cards and words by --ease,
// from 1 down to 0. A board that is too tall even at 0 flows down the page, so nothing is ever covered.

const STEPS = 5;
const TIGHT = 2; // from this step down, a phone's table is laid out to save height
const MARGIN = 6;
const SIDEWAYS_MARGIN = 4;
// Of a sideways board, as sideways.css draws them, from the least change to the most.
const ARRANGEMENTS = [
  ...["usual", "broad", "aside", "aside broad", "wordy", "aside wordy"],
  ...["tall", "tall broad", "tall aside", "tall aside broad"],
];
const SLIDE = [720, 480]; // the least room that a slide is laid out in
const SLIDE_EASE = 0.4;
const SHRINKS = 30;
const LEAST_TYPE = 17; // before it is magnified, to 24 px at 1024×768
const MOST_RAISED = 22; // past this, small type shrinks with the rest, so that any slide can fit

// While a game `carriesOn`, the table grows only when there is room to spare, or it would twitch at every move.
export function fit(root, carriesOn) {
  if (root.querySelector("[data-scaled]")) return fitSlide(root);
  root.style.removeProperty("--scale");
  const board = root.querySelector(".gf-board, [data-fit]");
  const isSideways = turn(root, board, carriesOn);
  // A board that starts far down the page is scrolled to, and then has the whole screen.
  const top = board ? board.getBoundingClientRect().top + scrollY : 0;
  root.style.setProperty("--above", `${Math.ceil(top > 0 && top < innerHeight / 4 ? top : MARGIN) + MARGIN}px`);
  const fitsAt = (step) => {
    root.style.setProperty("--ease", step / STEPS);
    root.toggleAttribute("data-tight", step <= TIGHT);
    return !board || fits(board);
  };
  // Each try costs a layout, and the last drawing's step is nearly always right or next to it.
  let step = Math.round(STEPS * (root.style.getPropertyValue("--ease") || 1));
  if (fitsAt(step)) {
    if (step < STEPS) {
      while (step < STEPS && fitsAt(step + (carriesOn ? 2 : 1))) step++;
      fitsAt(step);
    }
  } else {
    while (step > 0 && !fitsAt(--step));
  }
  if (isSideways && !fits(board)) rearrange(root, board);
  if (isSideways && board !== root.sidewaysBoard) scrollToFill(board, top);
  root.sidewaysBoard = isSideways && board;
  for (const current of root.querySelectorAll(".gf-toolbar nav [aria-current]")) {
    const row = current.closest("nav");
    row.scrollLeft += middle(current) - middle(row);
  }
}

// The styles say when a phone is held sideways. A game keeps its arrangement from move to move.
function turn(root, board, carriesOn) {
  const isSideways = board && getComputedStyle(board).getPropertyValue("--sideways");
  if (!isSideways) delete root.dataset.sideways;
  else if (!(carriesOn && root.dataset.sideways)) root.dataset.sideways = ARRANGEMENTS[0];
  return isSideways;
}

// Takes the first arrangement that fits, or else the shortest.
function rearrange(root, board) {
  const heights = [];
  for (const arrangement of ARRANGEMENTS) {
    root.dataset.sideways = arrangement;
    if (fits(board)) return;
    heights.push(board.offsetHeight);
  }
  root.dataset.sideways = ARRANGEMENTS[heights.indexOf(Math.min(...heights))];
}

// There is no height to spare for what stands above a sideways board. That scrolls away when the
// board arrives or the phone is turned, and never while someone has scrolled back to it.
function scrollToFill(board, top) {
  const isNear = top < innerHeight && scrollY < top + innerHeight;
  if (isNear) scrollTo(0, board.getBoundingClientRect().top + scrollY - SIDEWAYS_MARGIN);
}

function fits(board) {
  return !(board.offsetHeight > Number.parseFloat(getComputedStyle(board).minHeight) + 0.5);
}

// A slide is laid out for a small screen and magnified, so that every size in it grows alike.
function fitSlide(root) {
  const scaled = root.querySelector("[data-scaled]"), { clientWidth, clientHeight } = root;
  root.style.setProperty("--ease", SLIDE_EASE);
  root.removeAttribute("data-tight");
  root.removeAttribute("data-sideways");
  const place = [scaled.parentElement.dataset.number, clientWidth, clientHeight].join();
  const before = root.fittedTo === place && Number(root.style.getPropertyValue("--scale"));
  const fullest = Math.min(clientWidth / SLIDE[0], clientHeight / SLIDE[1]);
  let scale = fullest;
  root.fittedTo = place;
  // Within a step it grows only by a leap, or it would twitch at every press.
  if (before > scale * 0.87) scale = before;
  for (let tries = 0; tries < SHRINKS; tries++, scale *= 0.96) {
    root.style.setProperty("--scale", scale);
    raiseSmallType(scaled, Math.min((LEAST_TYPE * fullest) / scale, MOST_RAISED), scale);
    if (scaled.offsetHeight * scale <= clientHeight + 2 && scaled.scrollWidth <= scaled.clientWidth + 1) break;
  }
}

// Pictures are drawn for a desk too, and CSS has no least font size. A card's suit stays small.
function raiseSmallType(slide, least, scale) {
  for (const it of slide.querySelectorAll(".gf-raised")) it.classList.remove("gf-raised");
  const hasText = (it) => [...it.childNodes].some((node) => node.nodeValue?.trim());
  const holders = [...slide.querySelectorAll(":scope > div :not(.gf-card > :not(b))")];
  const small = holders.filter(hasText).flatMap((it) => {
    const drawnAt = it.getScreenCTM ? it.getScreenCTM()?.a / scale : (it.currentCSSZoom ?? 1);
    const size = Number.parseFloat(getComputedStyle(it).fontSize);
    return size > 0 && size * drawnAt < least ? [[it, least / drawnAt]] : [];
  });
  for (const [it, size] of small) {
    it.classList.add("gf-raised");
    it.style.setProperty("--raised", `${size}px`);
  }
}

function middle(node) {
  const box = node.getBoundingClientRect();
  return box.x + box.width / 2;
}

export function keepFitting(root, listen) {
  listen(window, "resize", () => fit(root));
  // JupyterLab's panels change a table's width while the window keeps its own, and a class's chart a slide's size.
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    if (width !== contentRect.width || root.querySelector("[data-scaled]")) requestAnimationFrame(() => fit(root));
    width = contentRect.width;
  }).observe(root);
}
