// Presses the button that lists a key in its data-keys, and moves round a grid.
//
// A shortcut is the character typed, with or without Caps Lock, Shift or AltGr. A key that types no
// Latin letter or digit counts as the one in its place on a US keyboard: `ш` is `I`, and AZERTY's
// `é` is `2`. Anything with Ctrl, Alt or Command is left to the browser, and so is Shift with Space
// or an arrow.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CLICKER_ARROWS = { ArrowLeft: "PageUp", ArrowUp: "PageUp", ArrowRight: "PageDown", ArrowDown: "PageDown" };

// Of a control that is drawn once for a wide screen and once for a narrow one, the styles show one.
export const suitsTheScreen = (it) =>
  !it.matches(".gf-if-room, .gf-if-no-room") || getComputedStyle(it).display !== "none";

// What a press may mean, the likeliest first. Nothing, if it is the browser's own.
function meanings(event) {
  const { key, code, shiftKey } = event, types = [...key].length === 1 && key !== " ";
  // Windows reports AltGr as Ctrl and Alt.
  if (event.getModifierState("AltGraph")) return types ? [key.toLowerCase()] : [];
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return [];
  if (!types) return shiftKey ? [] : [key === " " ? "Space" : key];
  if (/[a-z0-9]/i.test(key)) return [key.toLowerCase()];
  // Without Latin letters, or with digits behind Shift, a key counts as what is in its place on a US keyboard.
  const place = shiftKey && !/\p{L}/u.test(key) ? null : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return [key === "\u061f" ? "?" : key, place?.toLowerCase()];
}

// A grid may be drawn with its rows across or down, so the arrows go by what is seen.
function neighbour(cell, cells, key) {
  const [across, down] = ARROWS[key] ?? ARROWS[key === "Home" ? "ArrowLeft" : "ArrowRight"], from = cell.getBoundingClientRect();
  const ahead = cells.flatMap((it) => {
    const { x, y } = it.getBoundingClientRect(), [dx, dy] = [x - from.x, y - from.y], far = dx * across + dy * down;
    return far > 0 && Math.abs(across ? dy : dx) < (across ? from.height : from.width) / 2 && it !== cell ? [[far, it]] : [];
  });
  return ahead.sort(([a], [b]) => a - b).at(key in ARROWS ? 0 : -1)?.[1] ?? cell;
}

function movesInGrid(event, key) {
  const { target } = event, cells = [...(target.closest("[role=grid]")?.querySelectorAll("button") ?? [])];
  const moves = key in ARROWS || key === "Home" || key === "End";
  if (!cells.length) return false;
  const next = moves ? neighbour(target, cells, key) : target;
  // Whatever the last drawing chose, Tab leaves from here.
  for (const cell of cells) cell.tabIndex = cell === next ? 0 : -1;
  if (moves) next.focus();
  return moves;
}

export function listenToKeys(root, { listen, ownsPage, isWaiting }) {
  let tabbed;
  listen(document, "pointerdown", () => (tabbed = false));
  listen(document, "keyup", ({ key }) => (tabbed ||= key === "Tab"));
  listen(ownsPage ? document : root, "keydown", (event) => {
    if (event.defaultPrevented || !event.key) return;
    const { target } = event, keys = meanings(event), [key] = keys;
    const take = () => {
      event.preventDefault();
      event.stopPropagation();
    };
    if (root.contains(target) && movesInGrid(event, key)) {
      tabbed = true;
      return take();
    }
    if (!key || root.querySelector("dialog[open]")) return;
    if (!root.contains(target) && (target.closest(".gf") || root !== document.querySelector(".gf:has([data-home])"))) return;
    // A clicker sends Page keys or arrows, and must work whatever was touched last.
    // A list or a slider keeps the arrows only if it was reached by Tab.
    const clicks = key.startsWith("Page") || (key in CLICKER_ARROWS && !tabbed && target.matches("select[data-do], [type=range][data-do]"));
    if (target.matches("textarea, select, input") && !clicks) return;
    // Space presses a button that was reached by keyboard. After a click or a shortcut it steps.
    if (key === "Space" && (tabbed || target.matches("[data-first]")) && target.matches("button, summary")) return;
    const buttons = [...root.querySelectorAll("[data-keys]")].filter(suitsTheScreen);
    const button = keys.map((name) => (clicks && CLICKER_ARROWS[name]) || name).map((name) => buttons.find((it) => it.dataset.keys.split(" ").includes(name))).find(Boolean);
    if (!button) return;
    take();
    if (event.repeat && isWaiting()) return;
    tabbed = false;
    button.focus({ preventScroll: true });
    button.click();
  });
}
