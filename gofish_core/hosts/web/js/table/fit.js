// Draws the table as large as it can be while the whole board stays on the screen.
//
// The styles say how much room there is, as the board's min-height, and size the cards and words by
// --ease, from 1 down to 0. A board that is too tall even at 0 simply flows down the page.

const EASES = [1, 0.8, 0.6, 0.4, 0.2, 0];

export function fit(root) {
  const board = root.querySelector(".gf-board");
  const room = board && Number.parseFloat(getComputedStyle(board).minHeight);
  for (const ease of EASES) {
    root.style.setProperty("--ease", ease);
    if (!room || board.offsetHeight <= room + 1) return;
  }
}

export const keepFitting = (root, listen) => listen(window, "resize", () => fit(root));
