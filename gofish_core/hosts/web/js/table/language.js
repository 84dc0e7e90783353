// This device's language. The choice is a cookie, so that a server can draw a page in it at once.

import { gettext } from "./words.js";

const COOKIE = "gofish-language";
const YEAR = 365 * 24 * 60 * 60;

const chosen = () => new RegExp(`(?:^|; )${COOKIE}=([\\w-]+)`).exec(document.cookie)?.[1] ?? "";

function choose(code) {
  // For the whole host, since each Binder session has a path of its own.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https, and a class's server has none.
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${YEAR}; samesite=lax`;
}

// As the server chooses. The first of `codes` is for those whose language we lack.
export function bestOf(codes) {
  const ours = (wish) => codes.find((code) => code.toLowerCase() === wish.toLowerCase());
  return [chosen(), ...navigator.languages].map((wish) => ours(wish) ?? ours(wish.split("-")[0])).find(Boolean) ?? codes[0];
}

// Works the menu of languages.html. A reload keeps the learner's place.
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
