// Keeps the focus in the table across a redraw, and takes it to each new question.
//
// It lands just before the answers and never on one: Tab reaches the first, while one Space or
// Enter too many chooses nothing, and a clicker's keys still step.

// Whoever is using one of these is left there.
const IN_USE = `input, select, textarea, dialog, .gf-choice, .gf-inspector,
  .gf-toolbar > :not(nav)`;

function questionIn(root) {
  return {
    answers: root.querySelector("[data-answers]:not([data-scaled] *, fieldset:disabled *)"),
    step: root.querySelector("[data-question]")?.dataset.question,
  };
}

// On a page of its own, a table on the screen may take a focus that nothing has yet.
function isUnclaimed(root) {
  const isOnScreen = root.getBoundingClientRect().top < innerHeight / 2;
  return document.activeElement === document.body && document.hasFocus() && isOnScreen;
}

// Call it before a redraw, and call what it returns afterwards.
export function followFocus(root, ownsPage) {
  const focused = document.activeElement;
  const hadFocus = root.contains(focused);
  const before = questionIn(root);
  return () => {
    if (!hadFocus && !(ownsPage && isUnclaimed(root))) return;
    const { answers, step } = questionIn(root);
    const now = document.activeElement;
    const isNew = answers !== before.answers || step !== before.step;
    const stays = now.closest("dialog") || (now === focused && now.closest(IN_USE));
    const isLost = hadFocus && !root.contains(now);
    const first = isLost && root.querySelector("[data-first]");
    if (first) first.focus({ preventScroll: true });
    else if (answers && isNew && !stays && !answers.contains(now)) {
      answers.focus({ preventScroll: true });
    } else if (isLost) {
      (root.querySelector("[data-home]") ?? root).focus({ preventScroll: true });
    }
  };
}
