// Times a race from the moment that its dice are painted, so that a slow line costs nothing.

const TOO_LATE_MS = 1500;
const current = () => document.querySelector("[data-race]")?.dataset.race;

// A race that was under way when the page loaded has no known start: the server's measure counts.
let race = current();
let paintedAt = null;
let endedAt = -Infinity;

// True if a race starts.
export function noticeRace() {
  if (current() === race) return false;
  if (race !== undefined) endedAt = performance.now();
  race = current();
  paintedAt = null;
  if (race !== undefined) makeRoom();
  requestAnimationFrame(() => (paintedAt = performance.now()));
  return race !== undefined;
}

// The dice and the hand must both be on the screen before the first paint.
function makeRoom() {
  document.getElementById("since")?.remove();
  // Not live, where the board is already in view and a jump would move a card from under a finger.
  if (document.getElementById("table").dataset.pace !== "live") {
    document.querySelector("[data-race]").scrollIntoView({ block: "nearest" });
  }
}

export function reactionTime(tappedAt) {
  return paintedAt === null ? null : Math.max(0, Math.round(tappedAt - paintedAt));
}

// A card that was tapped as the race closed is no longer a move, and would otherwise answer nothing.
export function noticeIdleTap(button) {
  if (button.hasAttribute("data-timed") && performance.now() - endedAt < TOO_LATE_MS) sayTooLate(button);
}

// An animation outlasts the table's updates, which would take an attribute away.
export function sayTooLate(within) {
  const sign = (within.closest("[data-half]") ?? document).querySelector("[data-too-late]");
  sign?.animate({ visibility: ["visible", "visible"] }, TOO_LATE_MS);
  if (sign) document.getElementById("announcer")?.append(Object.assign(document.createElement("p"), { textContent: sign.textContent }));
}
