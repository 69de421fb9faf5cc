// Keeps the keyboard's focus where the next move is. When the focused button goes, or is no longer a
// move, the nearest move takes over. If there is none yet, the focus waits on the board for one.

const MOVES = "button[name=move]";
let waitingOn = null;

// Call it before an update, and what it returns after.
export function noteFocus(table) {
  const focused = document.activeElement;
  if (!table.contains(focused)) return () => {};
  const wantsMove = focused.matches(MOVES) || focused === waitingOn;
  const preventScroll = !focused.matches(":focus-visible");
  const where = focused.getBoundingClientRect();

  return () => {
    const nearest = (selector) => nearestTo(where, table.querySelectorAll(selector));
    const stays = focused.isConnected && (focused.matches(MOVES) || !wantsMove);
    const wanted = stays ? focused : (nearest("#result .button.primary") ?? nearest(`[data-takes-focus] ${MOVES}`) ?? nearest(MOVES));
    waitingOn = wanted ? null : focused.isConnected ? focused : (document.getElementById("board") ?? table);
    const heir = wanted ?? waitingOn;
    if (heir !== document.activeElement) heir.focus({ preventScroll: preventScroll || !wanted });
  };
}

function nearestTo(where, elements) {
  const distance = (element) => {
    const { x, y } = element.getBoundingClientRect();
    return Math.hypot(x - where.x, y - where.y);
  };
  return [...elements].sort((one, other) => distance(one) - distance(other))[0];
}

// A key that is held down must not go on to press whatever inherits the focus.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("#table button")) event.preventDefault();
});
