// Draws the table as large as it can be while the whole board stays on the screen.
//
// The styles say how much room there is, as the board's min-height, and size cards and words by --ease,
// from 1 down to 0. A board that is too tall even at 0 flows down the page, so nothing is ever covered.

const EASES = [1, 0.8, 0.6, 0.4, 0.2, 0];
const TIGHT = 0.4;
const MARGIN = 6;

export function fit(root) {
  const board = root.querySelector(".gf-board, [data-fit]");
  // A board that starts far down the page is scrolled to, and then has the whole screen.
  const top = board ? board.getBoundingClientRect().top + scrollY : 0;
  root.style.setProperty("--above", `${Math.ceil(top > 0 && top < innerHeight / 4 ? top : MARGIN) + MARGIN}px`);
  for (const ease of EASES) {
    root.style.setProperty("--ease", ease);
    root.toggleAttribute("data-tight", ease <= TIGHT);
    if (!board || !(board.offsetHeight > Number.parseFloat(getComputedStyle(board).minHeight) + 0.5)) break;
  }
  for (const current of root.querySelectorAll(".gf-toolbar nav [aria-current]")) {
    const row = current.closest("nav");
    row.scrollLeft += middle(current) - middle(row);
  }
}

function middle(node) {
  const box = node.getBoundingClientRect();
  return box.x + box.width / 2;
}

export function keepFitting(root, listen) {
  listen(window, "resize", () => fit(root));
  // JupyterLab's panels change a table's width while the window keeps its own.
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    if (width !== contentRect.width) requestAnimationFrame(() => fit(root));
    width = contentRect.width;
  }).observe(root);
}
