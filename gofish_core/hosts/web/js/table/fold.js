// Closes a toolbar's folded controls once one is used, or the user turns to something else.

export function listenToFolds(root, listen) {
  function close(kept) {
    const fold = [...root.querySelectorAll(".gf-more[open]")].find((it) => it !== kept);
    if (!fold) return;
    // A dialog hands focus back to where it was, which must still be in sight.
    if (fold.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
    fold.open = false;
  }
  const inFold = (target) => target.closest?.(".gf-more");
  listen(document, "click", ({ target }) => {
    const fold = inFold(target);
    if (fold && !target.closest("button, a")) return close(fold);
    // A key presses a folded button that can't take the focus itself.
    fold?.querySelector("summary").focus({ preventScroll: true });
    close();
  });
  listen(root, "focusin", ({ target }) => target === root || close(inFold(target)));
  listen(root, "keydown", ({ key }) => key === "Escape" && close());
}
