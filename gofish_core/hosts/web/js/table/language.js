// Works the menu of languages.html. A reload keeps the learner's place.

import { choose, chosen } from "./chosen_language.js";
import { gettext } from "./words.js";

export function offerLanguages() {
  const menu = document.querySelector(".languages");
  // Safari keeps a script's cookie for only a week.
  if (chosen()) choose(chosen());
  addEventListener("click", ({ target }) => {
    if (!menu.contains(target)) menu.open = false;
    const code = target.closest?.(".languages button")?.lang;
    if (!code) return;
    choose(code);
    if (chosen() === code) location.reload();
    else alert(gettext("This browser lets Go Fish keep no cookie. Change the language in the browser’s own settings."));
  });
  menu.addEventListener("keydown", (event) => {
    if (!menu.open) return;
    event.stopPropagation();
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && (menu.open = false));
  // Back may restore a page from before the choice.
  const then = chosen();
  addEventListener("pageshow", ({ persisted }) => persisted && chosen() !== then && location.reload());
}
