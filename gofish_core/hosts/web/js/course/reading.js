// A lesson with no table can't say when it is finished, so its Next button does.

import { earn } from "../table/earned.js";

document.currentScript.parentNode.addEventListener("click", ({ target }) => {
  if (target.closest("a") && !document.querySelector("[data-settings], [data-table]")) earn(document.body, [{ earned: "done" }]);
});
