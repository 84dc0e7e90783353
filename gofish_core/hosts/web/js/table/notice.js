// The one notice that a table shows at a time, with its button.

import { gettext } from "./words.js";

export function noticesOn(root) {
  let notice;

  // `onPress` is a function, or an address to go to, which `follow` may open in its own way.
  function tell(text, label = gettext("OK"), onPress = () => tell(), follow = null) {
    notice?.remove();
    notice = null;
    if (!text) return;
    notice = Object.assign(document.createElement("div"), { className: "gf-notice", role: "alert", isNotice: true });
    const [tag, press] = typeof onPress === "string" ? ["a", "href"] : ["button", "onclick"];
    const button = Object.assign(document.createElement(tag), { className: "gf-button", textContent: label, [press]: onPress });
    if (follow) {
      button.onclick = (event) => {
        event.preventDefault();
        follow(onPress);
      };
    }
    notice.append(text, button);
    (root.querySelector("dialog[open]") ?? root).append(notice);
  }

  // Said again, it stays as it is, so that a screen reader doesn't repeat it.
  function tellOfLoss(text, ...button) {
    if (notice?.isLost && notice.firstChild.data === text) return;
    tell(text, ...button);
    notice.isLost = true;
  }

  return { tell, tellOfLoss, isLost: () => notice?.isLost };
}
