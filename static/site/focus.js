// Keeps the keyboard's focus where the next move is. When the focused button goes, or is no longer a
// move, the nearest move takes over. If there is none yet, the focus waits on the board for one.

const MOVES = "button[name=move]";
let waitingOn = null;
// After a tap or a click, no move is picked: the space bar, pressed to scroll, would make it.
let usesPointer = false;

// Call it before an update, and what it returns after.
export function noteFocus(table) {
  const focused = document.activeElement;
  if (!table.contains(focused)) return () => {};
  const wantsMove = focused.matches(MOVES) || focused === waitingOn;
  const where = focused.getBoundingClientRect();

  function nextMove() {
    if (usesPointer) return undefined;
    const nearest = (selector) => nearestTo(where, table.querySelectorAll(selector));
    return nearest("#result .button.primary") ?? nearest(`[data-takes-focus] ${MOVES}`) ?? nearest(MOVES);
  }

  return () => {
    const stays = focused.isConnected && (focused.matches(MOVES) || !wantsMove);
    const wanted = stays ? focused : nextMove();
    waitingOn = wanted ? null : focused.isConnected ? focused : table.querySelector("#board, #headline");
    const heir = wanted ?? waitingOn;
    if (heir !== document.activeElement) heir.focus({ preventScroll: !wanted || stays });
  };
}

function nearestTo(where, elements) {
  const distance = (element) => {
    const { x, y } = element.getBoundingClientRect();
    return Math.hypot(x - where.x, y - where.y);
  };
  return [...elements].sort((one, other) => distance(one) - distance(other))[0];
}

document.addEventListener("pointerdown", () => (usesPointer = true));
document.addEventListener("keydown", () => (usesPointer = false));

// A key that is held down must not go on to press whatever inherits the focus.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("#table button")) event.preventDefault();
});
