// A small child who taps the wrong place is shown the right one, and hears the line again.

// Call this after listenToControls, so that a tap that sent an action is already being waited for.
export function listenToMissedTaps(root, { listen, isWaiting, sayAgain }) {
  listen(root, "click", ({ target }) => {
    const table = target.closest("[data-prompts]");
    if (!table || isWaiting()) return;
    const animations = table.querySelector(".gf-pointer")?.getAnimations() ?? [];
    animations.find((it) => it.animationName === "gf-arrive")?.finish();
    sayAgain();
  });
}
